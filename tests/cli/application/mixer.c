// Runs mixer.cl on the platform named by the argument. Exits 1 on a wrong result, 77 without a device.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <string.h>

static cl_device_id find_device(const char *wanted) {
  cl_platform_id platforms[16];
  cl_uint count = 0;
  clGetPlatformIDs(16, platforms, &count);
  for (cl_uint i = 0; i < count && i < 16; i++) {
    char name[256] = "";
    cl_device_id device;
    clGetPlatformInfo(platforms[i], CL_PLATFORM_NAME, sizeof name, name, NULL);
    if (strstr(name, wanted) && !clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 1, &device, NULL))
      return device;
  }
  return NULL;
}

int main(int argc, char **argv) {
  cl_device_id device = argc > 1 ? find_device(argv[1]) : NULL;
  if (!device) return 77;
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
  const char *source = "#include \"mixer.cl\"\n";
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  if (clBuildProgram(program, 1, &device, "-I . -DCHANNELS=2", NULL, NULL)) return 2;

  cl_int channel[2][3] = {{1, 0, 0}, {1, 0, 0}};
  cl_long step = 250000000000000000, actual[64];
  cl_mem samples = clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof actual, NULL, NULL);
  cl_mem out = clCreateBuffer(context, CL_MEM_WRITE_ONLY, sizeof actual, NULL, NULL);
  cl_mem channels = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof channel, channel, NULL);
  const size_t global = 64, local = 8;
  cl_kernel ramp = clCreateKernel(program, "ramp", NULL);
  clSetKernelArg(ramp, 0, sizeof samples, &samples);
  clSetKernelArg(ramp, 1, sizeof step, &step);
  cl_kernel mix_down = clCreateKernel(program, "mix_down", NULL);
  clSetKernelArg(mix_down, 0, sizeof out, &out);
  clSetKernelArg(mix_down, 1, sizeof samples, &samples);
  clSetKernelArg(mix_down, 2, sizeof channels, &channels);
  clSetKernelArg(mix_down, 3, local * sizeof(cl_long), NULL);
  if (clEnqueueNDRangeKernel(queue, ramp, 1, NULL, &global, NULL, 0, NULL, NULL) ||
      clEnqueueNDRangeKernel(queue, mix_down, 1, NULL, &global, &local, 0, NULL, NULL) ||
      clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof actual, actual, 0, NULL, NULL))
    return 2;

  for (int i = 0; i < 64; i++) {
    const __int128 exact = (__int128)(i - 32) * step * 2;
    if (actual[i] !=
        (exact > CL_LONG_MAX ? CL_LONG_MAX : exact < CL_LONG_MIN ? CL_LONG_MIN : exact))
      return 1;
  }
  return 0;
}
