// Compute-bound: rounds of an integer hash.
kernel void k(global uint *out, global const uint *in) {
  uint x = in[get_global_id(0)], y = get_global_id(0);
  for (int round = 0; round < 64; round++) {
    x = (x ^ (x >> 15)) * 0x2c1b3c6du + y;
    y += x & 1 ? x >> 7 : x * 5u;
  }
  out[get_global_id(0)] = x ^ y;
}
