/*
 * runtime error with atomic_cmpxchg: CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST
 * Seen on (simulated) cldelta simulated driver simulated faults on Oclgrind 21.10, simulated faults on Oclgrind Simulator
 *
 * Build:  cc repro.c -lOpenCL
 * Run:    ./a.out [part of a platform's or device's name]
 * Exit:   1 if the bug shows, 0 if it does not, 2 if no device could run the kernel
 */
#define _POSIX_C_SOURCE 200809L
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <ctype.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *source =
    "kernel void k(global int *out) {\n"
    "  atomic_cmpxchg(out + 32768 + get_global_id(0), 0, 0);\n"
    "}\n";
static const char *options = "";

/* A device is tested in a child process, which exits with one of these unless the driver ends it. */
enum { PASSED = 40, FAILED, CANNOT_RUN };

static void check(cl_int error, const char *what) {
  if (error == CL_SUCCESS) return;
  int is_limit = error == CL_INVALID_WORK_GROUP_SIZE || error == CL_INVALID_WORK_ITEM_SIZE ||
                 error == CL_INVALID_BUFFER_SIZE || error == CL_INVALID_QUEUE_PROPERTIES ||
                 error == CL_MISALIGNED_SUB_BUFFER_OFFSET || error == CL_IMAGE_FORMAT_NOT_SUPPORTED ||
                 error == CL_INVALID_BUILD_OPTIONS || error == CL_COMPILER_NOT_AVAILABLE;
  printf("%s: %s gave error %d\n", is_limit ? "SKIPPED" : "FAILED", what, error);
  exit(is_limit ? CANNOT_RUN : FAILED);
}

/* `size` bytes: the pattern, repeated. */
static void *repeated(const void *pattern, size_t pattern_size, size_t size) {
  char *bytes = malloc(size);
  for (size_t i = 0; i < size; i++) bytes[i] = ((const char *)pattern)[i % pattern_size];
  return bytes;
}

enum { GUARD_BYTE = 0x5a };

/* After its `size` bytes come `guard` more, which the kernel must leave alone. */
static cl_mem create_buffer(cl_context context, const void *pattern, size_t pattern_size, size_t size,
                            size_t guard) {
  cl_int error;
  char *bytes = repeated(pattern, pattern_size, size + guard);
  memset(bytes + size, GUARD_BYTE, guard);
  cl_mem buffer =
      clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, size + guard, bytes, &error);
  check(error, "clCreateBuffer");
  free(bytes);
  return buffer;
}

static int is_overrun(cl_command_queue queue, cl_mem buffer, size_t size, const char *name) {
  char guard[1024];
  check(clEnqueueReadBuffer(queue, buffer, CL_TRUE, size, sizeof guard, guard, 0, NULL, NULL),
        "clEnqueueReadBuffer");
  for (size_t i = 0; i < sizeof guard; i++)
    if (guard[i] != GUARD_BYTE) {
      printf("  %s: expected no write past its %zu bytes, actual write at byte %zu\n", name, size, size + i);
      return 1;
    }
  return 0;
}

/* The right results: each of `count` scalars, from number `first` on, must follow a rule. */
enum rule { EQUALS, BETWEEN, BETWEEN_OR_NAN, IS_NAN, IN_ANY_ORDER };
union value { long long i; unsigned long long u; double f; };
struct expected { size_t first, count; enum rule rule; union value low, high; unsigned group; };
/* One scalar of a buffer's element; its kind is 'i', 'u' or 'f'. */
struct scalar { char kind; size_t size, offset; };

static union value read_scalar(const char *element, struct scalar scalar) {
  union value value = {0};
  int spare = 64 - 8 * (int)scalar.size;
  float single;
  memcpy(&value, element + scalar.offset, scalar.size);
  memcpy(&single, &value, sizeof single);
  if (scalar.kind == 'i') value.i = (long long)(value.u << spare) >> spare;
  if (scalar.kind == 'f' && scalar.size == 4) value.f = single;
  return value;
}

/* Orders values of one kind, with -0.0 below 0.0 and every NaN above all. */
static unsigned long long rank(char kind, union value value) {
  if (kind == 'f' && isnan(value.f)) return ~0ull;
  if (kind == 'f' && value.i < 0) return ~value.u;
  return kind == 'u' ? value.u : value.u ^ 1ull << 63;
}

static void print_value(const char *before, struct scalar scalar, union value value) {
  if (scalar.kind == 'f') printf("%s%.*g", before, scalar.size == 8 ? 17 : 9, value.f);
  else if (scalar.kind == 'i') printf("%s%lld", before, value.i);
  else printf("%s%llu", before, value.u);
}

/* Prints the first wrong scalars, and the right ones too if all are few. Returns how many are wrong. */
static size_t compare(const char *name, const char *bytes, size_t element_size, const struct scalar *scalars,
                      size_t scalar_count, const struct expected *rows, size_t row_count) {
  size_t wrong = 0, total = rows[row_count - 1].first + rows[row_count - 1].count;
  for (const struct expected *row = rows; row < rows + row_count; row++)
    for (size_t i = row->first; i < row->first + row->count; i++) {
      struct scalar scalar = scalars[i % scalar_count];
      union value actual = read_scalar(bytes + i / scalar_count * element_size, scalar);
      int is_range = row->rule == BETWEEN || row->rule == BETWEEN_OR_NAN;
      int is_right = rank(scalar.kind, actual) >= rank(scalar.kind, row->low) &&
                     rank(scalar.kind, actual) <= rank(scalar.kind, is_range ? row->high : row->low);
      if (row->rule == BETWEEN_OR_NAN && isnan(actual.f)) is_right = 1;
      wrong += !is_right;
      if (is_right ? total > 8 : wrong > 8) continue;
      printf("  %s[%zu]", name, i);
      print_value(": expected ", scalar, row->low);
      if (is_range) print_value(" to ", scalar, row->high);
      if (row->rule == BETWEEN_OR_NAN) printf(" or nan");
      if (row->rule == IN_ANY_ORDER) printf(" or another of its group that is still unused");
      print_value(", actual ", scalar, actual);
      puts(is_right ? "" : "  <-- wrong");
    }
  if (total > 8 && wrong) printf("  %s: %zu scalars are wrong\n", name, wrong);
  if (total > 8 && !wrong) printf("  %s: as expected\n", name);
  return wrong;
}

#define COUNT(array) (sizeof(array) / sizeof(array)[0])

static const cl_int out_data[] = {0};
static const struct scalar out_scalars[] = {{'i', 4, 0}};
static const struct expected out_expected[] = {{0, 32770, EQUALS, .low = {.i = 0}}};

/* Returns how many results are wrong. */
static size_t run_kernel(cl_context context, cl_device_id device, cl_program program) {
  cl_int error, status;
  cl_event done;
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, &error);
  check(error, "clCreateCommandQueue");
  cl_kernel kernel = clCreateKernel(program, "k", &error);
  check(error, "clCreateKernel");

  cl_mem out_object = create_buffer(context, out_data, sizeof out_data, 131080, 1024);
  check(clSetKernelArg(kernel, 0, sizeof out_object, &out_object), "clSetKernelArg");

  size_t global[] = {2}, local[] = {1};
  check(clEnqueueNDRangeKernel(queue, kernel, COUNT(global), NULL, global, local, 0, NULL, &done),
        "clEnqueueNDRangeKernel");
  check(clFinish(queue), "clFinish");
  check(clGetEventInfo(done, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL), "clGetEventInfo");
  check(status < 0 ? status : CL_SUCCESS, "the kernel");

  size_t wrong = 0;
  wrong += is_overrun(queue, out_object, 131080, "out");
  char *out_actual = malloc(131080);
  check(clEnqueueReadBuffer(queue, out_object, CL_TRUE, 0, 131080, out_actual, 0, NULL, NULL),
        "clEnqueueReadBuffer");
  wrong += compare("out", out_actual, 4, out_scalars, COUNT(out_scalars),
                   out_expected, COUNT(out_expected));
  free(out_actual);
  return wrong;
}

static int test_device(cl_device_id device) {
  cl_int error;
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &error);
  if (error != CL_SUCCESS) {
    printf("SKIPPED: clCreateContext gave error %d\n", error);
    return CANNOT_RUN;
  }
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &error);
  check(error, "clCreateProgramWithSource");
  error = clBuildProgram(program, 1, &device, options, NULL, NULL);
  if (error != CL_SUCCESS) {
    size_t size = 0;
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = calloc(size + 1, 1);
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    printf("  expected a successful build; the actual log:\n%s\n", log);
  }
  check(error, "clBuildProgram");
  if (run_kernel(context, device, program)) {
    puts("FAILED: wrong results");
    return FAILED;
  }
  puts("PASSED");
  return PASSED;
}

static int contains(const char *text, const char *part) {
  for (;; text++) {
    size_t i = 0;
    while (part[i] && tolower((unsigned char)part[i]) == tolower((unsigned char)text[i])) i++;
    if (!part[i] || !*text) return !part[i];
  }
}

/* Tests the device of that number among those that fit the name; for -1, counts them. */
static int on_device(const char *wanted, int number) {
  cl_platform_id platforms[32];
  cl_uint platform_count = 0;
  int found = 0;
  clGetPlatformIDs(32, platforms, &platform_count);
  for (cl_uint p = 0; p < platform_count && p < 32; p++) {
    cl_device_id devices[32];
    cl_uint device_count = 0;
    clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, 32, devices, &device_count);
    for (cl_uint d = 0; d < device_count && d < 32; d++) {
      char platform[256] = "", version[256] = "", device[256] = "", driver[256] = "", name[1100];
      clGetPlatformInfo(platforms[p], CL_PLATFORM_NAME, sizeof platform, platform, NULL);
      clGetPlatformInfo(platforms[p], CL_PLATFORM_VERSION, sizeof version, version, NULL);
      clGetDeviceInfo(devices[d], CL_DEVICE_NAME, sizeof device, device, NULL);
      clGetDeviceInfo(devices[d], CL_DRIVER_VERSION, sizeof driver, driver, NULL);
      snprintf(name, sizeof name, "%s (%s): %s, driver %s", platform, version, device, driver);
      if (!contains(name, wanted) || found++ != number) continue;
      puts(name);
      return test_device(devices[d]);
    }
  }
  return number < 0 ? found : CANNOT_RUN;
}

static void interrupt_wait(int signal) { (void)signal; }

/* The child's exit code, or -1 if it crashed or hung. In gdb: set follow-fork-mode child. */
static int in_child(const char *wanted, int number) {
  int status = 0;
  pid_t child = fork();
  if (child < 0) exit(2);
  if (child == 0) exit(on_device(wanted, number));
  struct sigaction on_alarm = {.sa_handler = interrupt_wait};
  sigaction(SIGALRM, &on_alarm, NULL);
  alarm(60);
  if (waitpid(child, &status, 0) < 0) {
    kill(child, SIGKILL);
    waitpid(child, &status, 0);
    puts("  expected it to finish; the driver actually hung for 60 s");
  } else if (WIFSIGNALED(status)) {
    printf("  expected it to finish; the driver actually crashed: %s\n", strsignal(WTERMSIG(status)));
  }
  alarm(0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

int main(int argc, char **argv) {
  const char *wanted = argc > 1 ? argv[1] : "cldelta simulated driver";
  setvbuf(stdout, NULL, _IONBF, 0);
  setenv("RUSTICL_ENABLE", "llvmpipe,iris,radeonsi,asahi", 0);
  setenv("LP_CL", "1", 0);

  int count = in_child(wanted, -1), passed = 0, failed = 0;
  if (count <= 0) printf("No OpenCL device has \"%s\" in its name; \"\" tries them all.\n", wanted);
  for (int number = 0; number < count; number++) {
    int outcome = in_child(wanted, number);
    if (outcome < PASSED || outcome > CANNOT_RUN) puts("FAILED: the driver ended the process");
    passed |= outcome == PASSED;
    failed |= outcome != PASSED && outcome != CANNOT_RUN;
  }
  return failed ? 1 : passed ? 0 : 2;
}
