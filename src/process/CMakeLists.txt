find_package(Boost CONFIG REQUIRED)
if(Boost_VERSION VERSION_LESS 1.81)
  message(FATAL_ERROR "Boost ${Boost_VERSION} is too old: Boost.Process v2 needs 1.81 or later. "
          "On Debian 12, install libboost1.81-dev and libboost-program-options1.81-dev.")
endif()

cldelta_library(process fmt::fmt Threads::Threads Boost::headers)

# Older kernels and gVisor have no pidfd_open, so children are awaited through SIGCHLD.
target_compile_definitions(cldelta_process PRIVATE BOOST_PROCESS_V2_DISABLE_PIDFD_OPEN)
if(Boost_VERSION VERSION_LESS 1.86)
  # Only headers, which then need no Boost.Filesystem.
  target_compile_definitions(cldelta_process PRIVATE BOOST_PROCESS_USE_STD_FS)
else()
  set(Boost_USE_STATIC_LIBS ON)
  find_package(Boost CONFIG REQUIRED COMPONENTS process)
  target_link_libraries(cldelta_process PRIVATE Boost::process)
endif()
