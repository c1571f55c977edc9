# A program that tests the engine from inside. It links the module's own object files.
file(GLOB properties CONFIGURE_DEPENDS properties/*.cpp)
add_executable(engine_properties ${properties})
target_include_directories(engine_properties PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(engine_properties PRIVATE -Wall -Wextra)
target_link_libraries(engine_properties PRIVATE
  "$<FILTER:$<TARGET_OBJECTS:_prover>,INCLUDE,/unity_(base|cnf|terms|ordering|arithmetic|indexes|rules|passive|splitting|saturation)_cxx>")
add_dependencies(engine_properties _prover)
install(TARGETS engine_properties RUNTIME DESTINATION hammer)
