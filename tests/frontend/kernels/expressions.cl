#define TWICE(x) ((x) + (x))
#define BIGGEST INT_MAX
typedef struct { float4 v; int a[2]; } box;
box make(void) { box b = {(float4)(1.0f), {1, 2}}; return b; }

kernel void k(global int *out, global float4 *vectors, global box *boxes, int a, int b, uint u) {
  int c = - -a + -(-b) - --a + + +b + ~!a;
  c = (a + b) * (a - (b - c)) / (a * b) % 3 << (a + 1) >> 1;
  c = a & b | c ^ a & (b == c) | !a == b | (a < b) == (b < c);
  c = a && b || !(c || a) && (a ? b : c ? 1 : 2) || (a, b);
  c = (a ? b : c) ? (a = b) : (b, c);
  c += a -= b <<= 2;
  c = 1[out] + *out++ + (*out)++ + *&out[2] + (out - (out + 1));
  c = TWICE(BIGGEST) + INT_MIN + -SCHAR_MIN + FLT_MAX_EXP + 'a' + '\xff' + 017 + 0xeu + true;
  long l = 4294967296 + LONG_MIN + (long)(char)u + 5UL;
  float f = NAN + -INFINITY + M_PI_F + 1e-45f + 1.5 + .5f + as_float(u) + as_float(INT_MAX);
  double d = HUGE_VAL + M_E;
  bool truth = f;
  char4 small = (char4)(1) + (char)2;
  int4 v = (int4)(a, (int2)(b), c), w = (int4)truth, x = (int4)(truth), y = {1, 2, 3, 4};
  v.xz = w.hi + v.s32 + v.xx + ((int4)(1, 2, 3, 4)).odd + (v + w).lo.yx;
  v = v < w ? v << 2 : -w >> small.x;
  v += 1;
  v = (int4)((a, b)) + (int4){1, 2, 3, 4} + (v && w) + !v;
  float3 three = vectors->xyz;
  three.xy = three.hi + (*vectors).even + make().v.xy + boxes[1].v.zw;
  c = boxes->a[1] + (&boxes[2])->a[0] + as_int4(*vectors).w + convert_int_sat_rte(f);
  (void)c;
  vstore4(fract(*vectors, vectors + 1), 0, (global float *)out);
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  printf("%d %f %s\n", small.x, f, "text");
}

uint literal_in_a_macro(int a, int b) { return as_uint(((int[2]){a, b})[1]); }
