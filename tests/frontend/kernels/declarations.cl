#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef struct list list;
struct list { list *next; int value; };
struct outer { struct inner { char c; long l; } first, rest[2]; union { int i; float f; }; };
typedef struct __attribute__((packed)) { char c; int i __attribute__((aligned(2))); } packed_pair;
typedef struct { int4 lanes; int after; } starts_with_vector;
typedef int aligned_int __attribute__((aligned(16)));
typedef global const float *input;
typedef int row[3];
typedef enum { red, green = 5, blue } colour;
enum sign { minus = -1, zero, plus };
enum { untagged = 7 };
extern constant int later;
constant int table[] = {1, 2, [5] = 6, 7};
constant char greeting[8] = "hi\n'";
constant char *constant message = "say \"what?\?!\" \\ \xff";
constant int later = 4;
struct defined_later;
int first(struct defined_later *p);
static inline int twice(int x) { return 2 * x; }
int caller(struct defined_later *p) { return first(p) + twice(later); }
struct defined_later { int x; };
int first(struct defined_later *p) { return p->x; }
__attribute__((noinline)) row *pick(row *rows, int n[], int m[const 2]) { return rows + n[0] + m[1]; }
__attribute__((overloadable)) int over(int x) { return x; }
__attribute__((overloadable)) int over(float x) { return 1; }

__kernel __attribute__((reqd_work_group_size(4, 2, 1))) __attribute__((vec_type_hint(uint4)))
void k(input restrict in, __global volatile int out[2][3], __local int *scratch, packed_pair pair) {
  typedef short number;
  struct inner { number n; } shadow = {1};
  local int shared[4][2];
  constant float scale = 0x1.8p1f;
  aligned_int wide = over(1) + over(1.0f);
  struct outer o = {.rest[1].l = 3, .f = 1.0f};
  struct outer elided = {1, 2, 3, 4};
  starts_with_vector zeros = {}, partial = {.after = 1};
  union { int i; float f; } u = {.f = 2.0f};
  int2 pairs[2] = {1, 2, 3, 4};
  int scalar = {3}, (*to_row)[3] = 0, *several[2] = {&scalar, NULL};
  colour c = blue;
  enum sign s = minus;
  global int *global *nested = 0;
  int step = untagged, table = sizeof(row) + sizeof o + vec_step(int3) + __alignof__(wide);
  { int step = table; o.i = step; }
  out[1][2] = (row){1, 2, 3}[1] + ((struct list){.value = 2}).value + *&(int){4} + c + s;
}
