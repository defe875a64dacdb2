/* cldelta
global = [1]
queue = "in-order"

[args]
listed = [1.0, -0.0, nan, 4.0, 1.25, nan]
grouped = [7, 8, 8, 9]
near = ["0x1.000004p0f"]
shuffled = [2, 0, 1]

[expect]
listed = [1.0, -0.0, nan, "any", { min = 1.0, max = 1.5, value = 1.0 }, { min = 1, max = 2, nan = true }]
grouped = [{ value = 8, group = 1, times = 2 }, { value = 7, group = 1 }, 9]
near = { fill = 1.0, ulp = 2 }
shuffled = { range = [0, 1], unordered = true }
*/
kernel void k(global float *listed, global int *grouped, global float *near, global int *shuffled) {}
