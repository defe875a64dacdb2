// Multiplies two matrices of 512 by 512 random floats with CLBlast, on PoCL.
#define CL_TARGET_OPENCL_VERSION 120
#include <clblast_c.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { size = 512, most_platforms = 16 };

static cl_device_id find_pocl(void) {
  cl_platform_id platforms[most_platforms];
  cl_uint count = 0;
  cl_device_id device = NULL;
  clGetPlatformIDs(most_platforms, platforms, &count);
  for (cl_uint i = 0; i < count && i < most_platforms; ++i) {
    char name[256] = "";
    clGetPlatformInfo(platforms[i], CL_PLATFORM_NAME, sizeof name, name, NULL);
    if (strstr(name, "Portable")) clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 1, &device, NULL);
  }
  return device;
}

static cl_mem random_matrix(cl_context context) {
  static float values[size * size];
  for (int i = 0; i < size * size; ++i) values[i] = rand() / (float)RAND_MAX - 0.5f;
  return clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof values, values, NULL);
}

int main(void) {
  cl_device_id device = find_pocl();
  if (!device) {
    fputs("PoCL is not installed\n", stderr);
    return 1;
  }
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
  cl_mem a = random_matrix(context), b = random_matrix(context), c = random_matrix(context);
  return CLBlastSgemm(CLBlastLayoutRowMajor, CLBlastTransposeNo, CLBlastTransposeNo, size, size, size,
                      1, a, 0, size, b, 0, size, 0, c, 0, size, &queue, NULL) != CLBlastSuccess ||
         clFinish(queue) != CL_SUCCESS;
}
