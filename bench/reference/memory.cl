// Memory-bound: a window of neighbours, gathered through a private array.
kernel void k(global uint *out, global const uint *in) {
  size_t me = get_global_id(0), size = get_global_size(0);
  uint window[16], sum = 0;
  for (int i = 0; i < 16; i++) window[i] = in[(me + i) % size];
  out[me] = 0;
  for (int i = 0; i < 16; i++) {
    sum += window[i] ^ window[15 - i];
    out[me] += sum;
  }
}
