// Barrier-heavy: a prefix sum in local memory.
kernel void k(global uint *out, global const uint *in) {
  local uint tile[64];
  size_t me = get_local_id(0);
  tile[me] = in[get_global_id(0)];
  for (size_t gap = 1; gap < 64; gap *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    uint left = me >= gap ? tile[me - gap] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    tile[me] += left;
  }
  out[get_global_id(0)] = tile[me];
}
