// Features: each optional feature macro depends on the device.
// right: open
/* cldelta
global = [1]
options = "-cl-std=CL3.0"
[args]
out = { count = 3 }
*/
kernel void k(global int *out) {
#ifdef __opencl_c_pipes
  out[0] = 1;
#endif
#if __opencl_c_atomic_scope_all_devices
  out[1] = 1;
#endif
#if defined(__opencl_c_device_enqueue) || defined(cl_khr_gl_msaa_sharing)
  out[2] = 1;
#endif
}
