/* cldelta
global = [128]
local = [1]

[args]
grid = { count = 512 }

[expect]
grid = [{ value = 0.0, times = 32640 }, { value = 1.0, times = 256 }, { value = 0.0, times = 32640 }]
*/
// ARM Mali-T860, driver r14p0: the launch fails once consecutive addresses reach byte 131,072.
void add_atomically(volatile global float *target, float amount) {
  if (amount == 0.0f)
    return;
  union {
    uint bits;
    float value;
  } seen, sum;
  seen.value = *target;
  uint assumed;
  do {
    assumed = seen.bits;
    sum.value = seen.value + amount;
    seen.bits = atomic_cmpxchg((volatile global uint *)target, assumed, sum.bits);
  } while (seen.bits != assumed);
}

kernel void add_to_rows(volatile global float grid[512][128]) {
  size_t column = get_global_id(0);
  add_atomically(&grid[255][column], 1.0f);
  add_atomically(&grid[256][column], 1.0f);
}
