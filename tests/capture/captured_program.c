// An OpenCL program that knows nothing of cldelta. Its arguments are a scene and a folder.

#define CL_TARGET_OPENCL_VERSION 200
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;

static const char *const simple_source =
    "kernel void bump(global int *p) { p[0]++; }\n"
    "kernel void set(global int *p) { p[0] = 7; }\n";

static cl_program build(const char *source, const char *options) {
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  clBuildProgram(program, 0, NULL, options, NULL, NULL);
  return program;
}

static cl_mem buffer(int first, cl_mem_flags flags) {
  int values[256];
  for (int i = 0; i < 256; i++) values[i] = first + i;
  return clCreateBuffer(context, flags | CL_MEM_COPY_HOST_PTR, sizeof values, values, NULL);
}

static void run(cl_program program, const char *name, cl_mem memory, const cl_event *waited) {
  cl_kernel kernel = clCreateKernel(program, name, NULL);
  clSetKernelArg(kernel, 0, sizeof memory, &memory);
  clEnqueueTask(queue, kernel, waited ? 1 : 0, waited, NULL);
  clReleaseKernel(kernel);
}

static int element(cl_mem memory, size_t index) {
  int value = 0;
  clEnqueueReadBuffer(queue, memory, CL_TRUE, index * sizeof value, sizeof value, &value, 0, NULL, NULL);
  return value;
}

static int every_argument(void) {
  FILE *header = fopen("pair.h", "w");
  fputs("typedef struct { char a; int b; } Pair;\r\n", header);
  fclose(header);
  cl_program program = build(
      "#include \"pair.h\"\n"
      "kernel void sum(global int *out, global int *again, global int *part, constant int *hidden,\n"
      "                global int *null, local int *shared, Pair pair, read_only image2d_t image,\n"
      "                sampler_t sampler) {\n"
      "  shared[0] = again[9] + part[0] + hidden[0] + pair.b * SCALE;\n"
      "  out[get_global_id(0)] = null ? 0 : shared[0] + read_imagei(image, sampler, (int2)(5, 0)).y;\n"
      "}\n",
      "-I . -DSCALE=2");
  unlink("pair.h");
  cl_kernel kernel = clCreateKernel(program, "sum", NULL);
  clReleaseProgram(program);

  cl_mem out = buffer(0, 0), hidden = buffer(1000, CL_MEM_HOST_NO_ACCESS), null = NULL;
  const cl_buffer_region region = {512, 16};
  cl_mem part = clCreateSubBuffer(out, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, NULL);
  int pixel[4] = {0, 30, 0, 0};
  const int pair[2] = {1, 10};
  const cl_image_format format = {CL_RGBA, CL_SIGNED_INT32};
  const cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 1, .image_height = 1};
  cl_mem image = clCreateImage(context, CL_MEM_COPY_HOST_PTR, &format, &shape, pixel, NULL);
  cl_sampler sampler = clCreateSampler(context, 0, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST, NULL);
  const cl_mem pointers[] = {out, out, part, hidden, null};
  for (cl_uint i = 0; i < 5; i++) clSetKernelArg(kernel, i, sizeof(cl_mem), &pointers[i]);
  clSetKernelArg(kernel, 5, sizeof(int), NULL);
  clSetKernelArg(kernel, 6, sizeof pair, pair);
  clSetKernelArg(kernel, 7, sizeof image, &image);
  clSetKernelArg(kernel, 8, sizeof sampler, &sampler);
  const size_t offset = 1, global = 2, local = 1;
  clEnqueueNDRangeKernel(queue, kernel, 1, &offset, &global, &local, 0, NULL, NULL);
  return element(out, 2) == 9 + 128 + 1000 + 20 + 30 ? 42 : 1;
}

static int loops(void) {
  cl_program program = build(simple_source, "");
  cl_mem memory = buffer(7, 0);
  for (int i = 0; i < 5; i++) run(program, "set", memory, NULL);
  for (int i = 0; i < 5; i++) run(program, "bump", memory, NULL);
  return element(memory, 0);
}

static cl_program through_binary(cl_program program, int is_kept_from_cldelta) {
  size_t size = 0;
  clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL);
  const unsigned char *binary = calloc(size + 1, 1);
  clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL);
  size += is_kept_from_cldelta;  // PoCL ignores a byte past the end.
  cl_program loaded = clCreateProgramWithBinary(context, 1, &device, &size, &binary, NULL, NULL);
  clBuildProgram(loaded, 0, NULL, "", NULL, NULL);
  return loaded;
}

static int obstacles(void) {
  cl_program program = build(simple_source, "");
  cl_mem memory = buffer(0, 0);
  run(through_binary(program, 1), "bump", memory, NULL);

  cl_kernel kernel = clCreateKernel(program, "set", NULL);
  clSetKernelArgSVMPointer(kernel, 0, clSVMAlloc(context, CL_MEM_READ_WRITE, sizeof(int), 0));
  clEnqueueTask(queue, kernel, 0, NULL, NULL);
  const int result = element(memory, 0);

  cl_event never = clCreateUserEvent(context, NULL);
  run(program, "bump", memory, &never);
  exit(result);
}

static cl_program bumper;
static cl_mem bumped;
static atomic_int has_called_back;

static void CL_CALLBACK bump_again(cl_event event, cl_int status, void *data) {
  (void)event, (void)status, (void)data;
  run(bumper, "bump", bumped, NULL);
  clFlush(queue);
  has_called_back = 1;
}

// Five launches, each of which finds what the last has left.
static int habits(void) {
  bumper = build(simple_source, "");
  bumped = buffer(0, 0);
  clReleaseEvent(clCreateUserEvent(context, NULL));
  run(bumper, "bump", bumped, NULL);
  if (access("saved cases/0001-bump.cl", F_OK) != 0) return 101;

  cl_event gate = clCreateUserEvent(context, NULL), marker;
  run(bumper, "bump", bumped, &gate);
  run(bumper, "bump", bumped, NULL);
  clEnqueueMarkerWithWaitList(queue, 0, NULL, &marker);
  clSetEventCallback(marker, CL_COMPLETE, bump_again, NULL);
  clFlush(queue);
  clSetUserEventStatus(gate, CL_COMPLETE);
  while (!has_called_back) usleep(1000);

  run(through_binary(bumper, 0), "bump", bumped, NULL);
  return element(bumped, 0);
}

static int every_image(void) {
  cl_program program = build(
      "kernel void k(global atomic_int *out, image1d_t a, image1d_buffer_t b, image1d_array_t c,\n"
      "              image2d_array_t d, image3d_t e) {\n"
      "  atomic_fetch_add(out, read_imagei(a, 1).x + read_imagei(b, 1).y + read_imagei(c, (int2)(1, 2)).x +\n"
      "                        read_imagei(d, (int4)(0, 2, 3, 0)).x + read_imagei(e, (int4)(1, 1, 2, 0)).w);\n"
      "}\n",
      "-cl-std=CL3.0");
  cl_kernel kernel = clCreateKernel(program, "k", NULL);
  cl_mem out = buffer(0, 0);
  clSetKernelArg(kernel, 0, sizeof out, &out);
  int pixels[256];
  for (int i = 0; i < 256; i++) pixels[i] = i;
  const cl_image_format format = {CL_RGBA, CL_SIGNED_INT32};
  const cl_mem_object_type types[] = {CL_MEM_OBJECT_IMAGE1D, CL_MEM_OBJECT_IMAGE1D_BUFFER, CL_MEM_OBJECT_IMAGE1D_ARRAY,
                                      CL_MEM_OBJECT_IMAGE2D_ARRAY, CL_MEM_OBJECT_IMAGE3D};
  for (cl_uint i = 0; i < 5; i++) {
    cl_image_desc shape = {.image_type = types[i], .image_width = 2};
    if (i >= 3) shape.image_height = 3;
    if (i == 2 || i == 3) shape.image_array_size = 4;
    if (i == 4) shape.image_depth = 4;
    if (i == 1) shape.buffer = buffer(0, 0);
    const cl_mem_flags flags = i == 1 ? 0 : CL_MEM_COPY_HOST_PTR | (i == 4 ? CL_MEM_HOST_NO_ACCESS : 0);
    cl_mem image = clCreateImage(context, flags, &format, &shape, i == 1 ? NULL : pixels, NULL);
    clSetKernelArg(kernel, i + 1, sizeof image, &image);
  }
  clEnqueueTask(queue, kernel, 0, NULL, NULL);
  return element(out, 0);
}

static cl_program compile(const char *source, const char *options) {
  const char *name = "pair.h";
  const char *text = "#ifndef PAIR_H\n#define PAIR_H\ntypedef struct pair { int a, b; } Pair;\nint sum(Pair p);\n#endif\n";
  cl_program header = clCreateProgramWithSource(context, 1, &text, NULL, NULL);
  cl_program object = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  clCompileProgram(object, 0, NULL, options, 1, &header, &name, NULL, NULL);
  return object;
}

// Each unit has its own N, T and scale. The second program needs no such care.
static int linking(void) {
  const cl_program clashing[] = {
      compile("#include \"pair.h\"\ntypedef char T;\nstatic int scale(int x) { return x * N * sizeof(T); }\n"
              "int sum(Pair p) { return scale(p.a) + p.b; }", "-DN=2"),
      compile("#include \"pair.h\"\ntypedef int T;\nstatic int scale(int x) { return x * N * sizeof(T); }\n"
              "kernel void k(global int *p) { Pair q = {p[1], scale(p[2])}; p[0] = sum(q); }", "-D N=3")};
  cl_mem memory = buffer(0, 0);
  run(clLinkProgram(context, 0, NULL, "", 2, clashing, NULL, NULL, NULL), "k", memory, NULL);
  const cl_program plain[] = {compile("int twice(int x) { return 2 * x; } // as written", ""),
                              compile("int twice(int);\nkernel void k(global int *p) { p[0] = twice(p[0]); }", "")};
  run(clLinkProgram(context, 0, NULL, "", 2, plain, NULL, NULL, NULL), "k", memory, NULL);
  return element(memory, 0);
}

static int separate_compilation(void) {
  const char *texts[] = {"#define VALUE 9\n", "#include <in/value.h>\nkernel void k(global int *p) { p[0] = VALUE; }"};
  const char *name = "in/value.h";
  cl_program header = clCreateProgramWithSource(context, 1, &texts[0], NULL, NULL);
  cl_program object = clCreateProgramWithSource(context, 1, &texts[1], NULL, NULL);
  clCompileProgram(object, 0, NULL, "", 1, &header, &name, NULL, NULL);
  cl_mem memory = buffer(0, 0);
  run(clLinkProgram(context, 0, NULL, "", 1, &object, NULL, NULL, NULL), "k", memory, NULL);
  return element(memory, 0);
}

static int blank_buffers(void) {
  cl_program program = build(simple_source, "");
  cl_mem blank = clCreateBuffer(context, 0, sizeof(int), NULL, NULL);
  cl_mem filled = clCreateBuffer(context, 0, sizeof(int), NULL, NULL);
  const int five = 5;
  clEnqueueFillBuffer(queue, filled, &five, sizeof five, 0, sizeof five, 0, NULL, NULL);
  run(program, "set", blank, NULL);
  run(program, "bump", blank, NULL);
  run(program, "bump", filled, NULL);
  return 0;
}

// The simulated driver gets `average` wrong.
static int late_failure(void) {
  cl_program program = build(simple_source, "");
  cl_mem memory = buffer(0, 0);
  for (int i = 0; i < 16; i++) run(program, "bump", memory, NULL);
  run(build("kernel void average(global int *p) { p[0] = hadd(p[1], p[2]); }", ""), "average", memory, NULL);
  run(build(simple_source, "-DAGAIN"), "set", memory, NULL);
  return 0;
}

static int own_faults(void) {
  run(build("kernel void peek(global int *p) { if (p[1]) p[0] = 1; }", ""), "peek",
      clCreateBuffer(context, 0, 2 * sizeof(int), NULL, NULL), NULL);
  return 0;
}

// Two launches that only the device can get wrong, and four with another explanation.
static int doubtful(void) {
  run(build("kernel void k(global int *p) {\n#if defined POCL_DEVICE_ADDRESS_BITS && !defined DEBUG\n"
            "p[0] = 1;\n#else\np[0] = 2;\n#endif\n}", ""), "k", buffer(0, 0), NULL);

  cl_program program = build(simple_source, "");
  cl_command_queue other = clCreateCommandQueue(context, device, 0, NULL);
  cl_mem memory = buffer(0, 0);
  const int nine = 9;
  clEnqueueFillBuffer(other, memory, &nine, sizeof nine, 8, sizeof nine, 0, NULL, NULL);
  run(program, "bump", memory, NULL);
  clReleaseCommandQueue(other);

  clEnqueueMapBuffer(queue, memory, CL_TRUE, CL_MAP_WRITE, 0, sizeof(int), 0, NULL, NULL, NULL);
  run(program, "bump", memory, NULL);
  run(program, "bump", buffer(50, CL_MEM_READ_ONLY), NULL);

  program = build("kernel void size(global int *p) { p[0] = get_local_size(0); }\n"
                  "kernel void two(global int *p, global int *q) { p[0] = q[1] + 1; }", "");
  const size_t one = 1;
  cl_kernel kernel = clCreateKernel(program, "size", NULL);
  memory = buffer(0, 0);
  clSetKernelArg(kernel, 0, sizeof memory, &memory);
  clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &one, NULL, 0, NULL, NULL);

  static _Alignas(4096) int host[64];
  kernel = clCreateKernel(program, "two", NULL);
  for (cl_uint i = 0; i < 2; i++) {
    memory = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, sizeof host, host, NULL);
    clSetKernelArg(kernel, i, sizeof memory, &memory);
  }
  clEnqueueTask(queue, kernel, 0, NULL, NULL);
  return 0;
}

static int crash(void) {
  build("kernel void k(global int *p) { p[0] = undeclared; }", "");
  run(build(simple_source, ""), "set", buffer(0, 0), NULL);
  return raise(SIGKILL);
}

int main(int count, char **arguments) {
  static const struct {
    const char *name;
    int (*play)(void);
  } scenes[] = {{"every-argument", every_argument}, {"loops", loops}, {"obstacles", obstacles},
                {"separate-compilation", separate_compilation}, {"blank-buffers", blank_buffers}, {"crash", crash},
                {"habits", habits}, {"every-image", every_image}, {"linking", linking},
                {"late-failure", late_failure}, {"own-faults", own_faults}, {"doubtful", doubtful}};
  if (count != 3 || chdir(arguments[2]) != 0) return 100;
  cl_platform_id platform;
  clGetPlatformIDs(1, &platform, NULL);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
  context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  queue = clCreateCommandQueue(context, device, 0, NULL);
  for (size_t i = 0; i < sizeof scenes / sizeof scenes[0]; i++)
    if (strcmp(scenes[i].name, arguments[1]) == 0) {
      const int status = scenes[i].play();
      clFinish(queue);
      return status;
    }
  return 100;
}
