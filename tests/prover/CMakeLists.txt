# A program that tests the engine from inside. It links the module's own object files.
file(GLOB laws CONFIGURE_DEPENDS laws/*.cpp)
add_executable(engine_laws ${laws})
target_include_directories(engine_laws PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(engine_laws PRIVATE -Wall -Wextra)
target_link_libraries(engine_laws PRIVATE
  "$<FILTER:$<TARGET_OBJECTS:_prover>,INCLUDE,/prover/(base|terms|ordering|indexes|rules|queues|splitting|search/(input|saturation))>")
add_dependencies(engine_laws _prover)
install(TARGETS engine_laws RUNTIME DESTINATION hammer)
