/* Launches kernels of two programs on shared buffers, with a write by the host in between. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

static cl_context context;
static cl_command_queue queue;

static cl_kernel kernel_of(const char *source, const char *options) {
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  clBuildProgram(program, 0, NULL, options, NULL, NULL);
  cl_kernel kernel = NULL;
  clCreateKernelsInProgram(program, 1, &kernel, NULL);
  return kernel;
}

static void launch(cl_kernel kernel, cl_mem in, cl_mem out, size_t items) {
  clSetKernelArg(kernel, 0, sizeof in, &in);
  clSetKernelArg(kernel, 1, sizeof out, &out);
  clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL);
}

#define MAP(name, value) \
  "kernel void " name "(global int *in, global int *out) { int i = get_global_id(0); out[i] = " value "; }"

int main(void) {
  cl_platform_id platform;
  cl_device_id device;
  if (clGetPlatformIDs(1, &platform, NULL) || clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL)) return 1;
  context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  queue = clCreateCommandQueue(context, device, 0, NULL);
  cl_kernel twice = kernel_of(MAP("twice", "in[i] * BY"), "-DBY=2"), next = kernel_of(MAP("next", "in[i] + BY"), "-DBY=1");
  int first[] = {1, 2, 3, 4}, second[] = {10, 20, 30, 40}, leftovers[4];
  cl_mem a = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof first, first, NULL);
  cl_mem b = clCreateBuffer(context, 0, sizeof first, NULL, NULL), c = clCreateBuffer(context, 0, sizeof first, NULL, NULL);

  launch(twice, a, b, 4);
  launch(next, b, a, 4);
  clEnqueueWriteBuffer(queue, b, CL_TRUE, 0, sizeof second, second, 0, NULL, NULL);
  launch(twice, b, c, 2);
  /* This initializes the rest of c, and changes no byte. */
  clEnqueueReadBuffer(queue, c, CL_TRUE, 0, sizeof leftovers, leftovers, 0, NULL, NULL);
  clEnqueueWriteBuffer(queue, c, CL_TRUE, 0, sizeof leftovers, leftovers, 0, NULL, NULL);
  launch(kernel_of(MAP("copy", "in[i]"), ""), c, b, 4);
  launch(kernel_of(MAP("twice", "in[i] << 1"), ""), a, b, 4);
  return clFinish(queue);
}
