// Local memory, barriers, and inputs that many groups read.
/* cldelta
global = [256]
local = [4]
args.out.count = 256
args.in = { count = 256, range = [0.1, 0.3] }
*/
kernel void k(global float *out, global float *in) {
  local float tile[4];
  float sum = 0;
  for (int i = 0; i < 32; i += 4) {
    tile[get_local_id(0)] = in[(get_global_id(0) + i) % 256];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int j = 0; j < 4; ++j) sum += tile[j] * in[j];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[get_global_id(0)] = sum;
}
