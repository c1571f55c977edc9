# Compiles the grammar to the native parser's tables.
set(grammar ${CMAKE_CURRENT_SOURCE_DIR}/tptp.lark)
set(compiler ${CMAKE_CURRENT_SOURCE_DIR}/compile_tables.py)
set(tables ${CMAKE_CURRENT_BINARY_DIR}/labels.hpp ${CMAKE_CURRENT_BINARY_DIR}/tables.hpp)

add_custom_command(
  OUTPUT ${tables}
  COMMAND Python::Interpreter ${compiler} ${grammar} ${CMAKE_CURRENT_BINARY_DIR}
  DEPENDS ${grammar} ${compiler}
  VERBATIM)
add_custom_target(parser_tables DEPENDS ${tables})
add_dependencies(_prover parser_tables)
target_include_directories(_prover SYSTEM PRIVATE ${PROJECT_BINARY_DIR})
