// Preloaded into a worker, it makes any driver ill.
//   While the file named by DIES_AT_BUILD exists, each build crashes.
//   While the file named by DIES_AT_START exists, so does each build and each new worker.
//   A build with -DGIB=N among its options needs that much memory.
//   With KILLED_AT_LAUNCH set, each launch ends as if the worker were killed from outside.
//   With LANDLOCK_VERSION set, the kernel claims that version of Landlock.
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static void die_while(const char *variable) {
  const char *file = getenv(variable);
  if (file && access(file, F_OK) == 0) abort();
}

__attribute__((constructor)) static void start(void) { die_while("DIES_AT_START"); }

// Untouched pages count against a worker's cap, and cost the machine nothing.
static void need_memory(size_t bytes) {
  void *memory =
      mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) {
    fputs("out of memory\n", stderr);
    abort();
  }
  munmap(memory, bytes);
}

cl_int clFlush(cl_command_queue queue) {
  if (getenv("KILLED_AT_LAUNCH")) raise(SIGKILL);
  __typeof__(&clFlush) real;
  *(void **)&real = dlsym(RTLD_NEXT, "clFlush");
  return real(queue);
}

long syscall(long number, ...) {
  enum { landlock_create_ruleset = 444, most_arguments = 6 };
  long given[most_arguments];
  va_list rest;
  va_start(rest, number);
  for (int i = 0; i < most_arguments; i++) given[i] = va_arg(rest, long);
  va_end(rest);
  if (number == landlock_create_ruleset && !given[0] && getenv("LANDLOCK_VERSION"))
    return atol(getenv("LANDLOCK_VERSION"));
  __typeof__(&syscall) real;
  *(void **)&real = dlsym(RTLD_NEXT, "syscall");
  return real(number, given[0], given[1], given[2], given[3], given[4], given[5]);
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id *devices,
                      const char *options, void (*notify)(cl_program, void *), void *data) {
  die_while("DIES_AT_START");
  die_while("DIES_AT_BUILD");
  const char *need = options ? strstr(options, "-DGIB=") : NULL;
  if (need) need_memory(strtoull(need + strlen("-DGIB="), NULL, 10) << 30);
  __typeof__(&clBuildProgram) real;
  *(void **)&real = dlsym(RTLD_NEXT, "clBuildProgram");
  return real(program, count, devices, options, notify, data);
}
