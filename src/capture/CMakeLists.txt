find_package(OpenCL REQUIRED)

add_library(cldelta-capture MODULE delivery.cpp device_facts.cpp events.cpp kernels.cpp layer.cpp
            objects.cpp programs.cpp queues.cpp results.cpp snapshot.cpp tell.cpp
            ../launch/launch.cpp ../launch/sub_groups.cpp ../process/descriptor.cpp)
target_include_directories(cldelta-capture PRIVATE .. ${OpenCL_INCLUDE_DIRS})
set_target_properties(cldelta-capture PROPERTIES CXX_VISIBILITY_PRESET hidden
                      LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
# It is loaded into other people's programs, and must bring no runtime library with it.
target_compile_options(cldelta-capture PRIVATE -fno-sanitize=all)
target_link_options(cldelta-capture PRIVATE -fno-sanitize=all -static-libstdc++ -static-libgcc
                    LINKER:--exclude-libs,ALL)
# The Khronos loader unloads layers at exit, while a program's other threads may still be in this one.
# Calls within the layer must not bind to another layer's functions of the same names.
target_link_options(cldelta-capture PRIVATE LINKER:-z,nodelete LINKER:-Bsymbolic-functions)
install(TARGETS cldelta-capture LIBRARY DESTINATION lib/cldelta)
