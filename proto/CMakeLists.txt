# Generates the Python stubs into hammer.v1.
set(contract ${CMAKE_CURRENT_SOURCE_DIR}/hammer/v1/hammer.proto)
set(out ${CMAKE_CURRENT_BINARY_DIR})
set(stubs hammer_pb2.py hammer_pb2.pyi hammer_pb2_grpc.py)
list(TRANSFORM stubs PREPEND ${out}/hammer/v1/)

add_custom_command(
  OUTPUT ${stubs}
  COMMAND Python::Interpreter -m grpc_tools.protoc -I${CMAKE_CURRENT_SOURCE_DIR}
          --python_out=${out} --pyi_out=${out} --grpc_python_out=${out} ${contract}
  DEPENDS ${contract}
  VERBATIM)
add_custom_target(grpc_stubs ALL DEPENDS ${stubs})
install(FILES ${stubs} ${contract} DESTINATION hammer/v1)

# mypy looks only in the checkout.
if(SKBUILD_STATE STREQUAL "editable")
  install(CODE "file(COPY [[${out}/hammer/v1/hammer_pb2.pyi]]
                     DESTINATION [[${PROJECT_SOURCE_DIR}/hammer/v1]])")
endif()
