/* cldelta
global = [4]
[args]
out = { count = 4 }
*/
// pocl: ok
// none: ok: POCL_DEVICE_ADDRESS_BITS
kernel void k(global int *out) {
#ifdef POCL_DEVICE_ADDRESS_BITS
  out[get_global_id(0)] = 1;
#else
  out[get_global_id(0)] = 2;
#endif
}
