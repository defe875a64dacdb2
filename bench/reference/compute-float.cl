// Compute-bound: a damped oscillator, each step of which a device may contract.
kernel void k(global float *out, global const uint *in) {
  float x = in[get_global_id(0)] * 0.001f, v = 0.0f;
  for (int step = 0; step < 64; step++) {
    v = v * 0.99f - x * 0.01f;
    x += v * 0.1f;
  }
  out[get_global_id(0)] = x;
}
