/* cldelta
version = 1
global = [1]

[args]
listed = { count = 6, values = [1.0, -0.0, nan, 4.0, 1.25, nan] }
grouped = { count = 4, values = [7, 8, 8, 9] }
near = { count = 1, values = [1.0000002] }
shuffled = { count = 3, values = [2, 0, 1] }

[expect]
listed = [
  1.0, -0.0, nan, "any", { value = 1.0, min = 1.0, max = 1.5 },
  { value = 1.0, min = 1.0, max = 2.0, nan = true }
]
grouped = [
  { value = 8, group = 1 }, { value = 8, group = 1 }, { value = 7, group = 1 }, 9
]
near = [{ value = 1.0, min = 0.9999999, max = 1.0000002 }]
shuffled = { unordered = true, values = [0, 1, 2] }
*/
kernel void k(global float *listed, global int *grouped, global float *near, global int *shuffled) {}
