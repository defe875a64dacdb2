cldelta_test(device cldelta_device)

# Each is loaded into a worker. The trespasser reports what the sandbox lets it do.
foreach(name IN ITEMS slow_starter trespasser)
  add_library(${name} MODULE ${name}.cpp)
  set_target_properties(${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  target_compile_options(${name} PRIVATE -fno-sanitize=all)
  target_link_options(${name} PRIVATE -fno-sanitize=all)
endforeach()
add_dependencies(device_test slow_starter trespasser ailment)
