// Vector Data Load and Store: half is a storage format without cl_khr_fp16, also in local memory and at odd offsets.
// right: valid
/* cldelta
global = [2]
local = [2]
[args]
out = { count = 2 }
in = [9.0, 1.0, 2.0, 3.0, 0.5, 0.25, 0.125]
[expect]
out = [1.75, 12.0]
*/
kernel void k(global float *out, global const half *in) {
  local ushort tile[7];
  vstore_half3(2.0f * vload_half3(get_local_id(0), in + 1), get_local_id(0), (local half *)tile + 1);
  barrier(CLK_LOCAL_MEM_FENCE);
  float3 v = vload_half3(1 - get_local_id(0), (local half *)tile + 1);
  out[get_global_id(0)] = v.x + v.y + v.z;
}
