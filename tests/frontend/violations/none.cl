static inline int step_up(int step) { return step + 1; }

kernel void k(global int *out, int n) {
again:
  for (int i = 0; i < n; i++) {
    switch (i) {
      case 0: continue;
      case 1: goto done;
      default: break;
    }
    if (out[i]--) goto again;
  }
  goto only_way_in;
  while (n < 9) {
  only_way_in:
    n++;
  }
done:
  out[0] = step_up(n);
}
