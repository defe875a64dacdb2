#pragma once

#include <sys/resource.h>

namespace cldelta::process {

/// User and system time together.
inline double cpu_seconds_in(const rusage& usage) {
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

/// So far, of RUSAGE_SELF, RUSAGE_THREAD or RUSAGE_CHILDREN.
inline double cpu_seconds_of(int who) {
  rusage usage{};
  getrusage(who, &usage);
  return cpu_seconds_in(usage);
}

}  // namespace cldelta::process
