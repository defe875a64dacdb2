# Also a project of its own, for a machine that only lends its devices: cmake -S src/worker
if(NOT PROJECT_NAME)
  cmake_minimum_required(VERSION 3.16)
  project(cldelta-worker LANGUAGES C CXX)
  set(CMAKE_CXX_STANDARD 20)
  include(GNUInstallDirs)
endif()

find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)

file(GLOB families CONFIGURE_DEPENDS ../family/*.cpp)
add_executable(cldelta-worker
  main.cpp crash_handler.cpp crash_report.cpp device_memory.cpp driver_process.cpp environment.cpp
  execute.cpp image.cpp inspect.cpp llvm_control.cpp machine.cpp runner.cpp shortage.cpp spirv.cpp
  stack_dump.cpp startup_cache.cpp supervisor.cpp tools.cpp ${families}
  ../launch/experiment.cpp ../launch/launch.cpp ../launch/protocol.cpp ../launch/sub_groups.cpp
  ../process/descriptor.cpp ../process/limits.cpp ../process/sandbox.cpp ../process/spawn.cpp)
target_include_directories(cldelta-worker PRIVATE ..)
target_compile_definitions(cldelta-worker PRIVATE $<$<CONFIG:Sanitize>:CLDELTA_SANITIZED_HELPERS>)
target_link_libraries(cldelta-worker PRIVATE OpenCL::OpenCL Threads::Threads ${CMAKE_DL_LIBS})
# A driver may bring a newer libstdc++ than the system's, and does not load if that one is there
# first. A sanitizer would take over drivers' crashes, and does not fit under the memory cap.
target_compile_options(cldelta-worker PRIVATE -fno-sanitize=all)
target_link_options(cldelta-worker PRIVATE -fno-sanitize=all -static-libstdc++ -static-libgcc
                    LINKER:--exclude-libs,ALL)
install(TARGETS cldelta-worker)
