kernel void k(global int *out, local int *tile, int n, ulong wide) {
#pragma OPENCL FP_CONTRACT OFF
  if (n) if (n > 1) out[0] = 1; else out[0] = 2;
  if (n) { if (n > 1) out[0] = 1; } else out[0] = 2;
  if (n) { while (n) if (n > 1) break; } else if (n < 0) ; else { int unused; }
  for (int i = 0, j = 1; i < j; i++, j--) continue;
  for (;;) break;
  for (n = 0; (n = out[1]);) {}
#pragma unroll
  for (int i = 0; i < 4; i++)
    _Pragma("unroll 2") for (int j = 0; j < 4; j++) out[i] += j;
#pragma nounroll
  do n--; while (n > 0);
  switch (n) {
    case -1: case 'a': n++;
    default: { case 3: break; }
    case INT_MIN:;
  }
  switch (wide) case 0xffffffffffffffff: return;
  event_t copied = async_work_group_copy(tile, out, 4, 0);
  wait_group_events(1, &copied);
again:
  if (n++ < 3) goto again;
  goto end;
before_declaration:;
  int x = ({ int y = n; y + 1; });
end:;
}
