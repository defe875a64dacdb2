/* cldelta
global = [16]

[args]
counter = { count = 1, fill = 100 }
tickets = { count = 16 }

[expect]
counter = [84]
tickets = { range = [85, 1], unordered = true }
*/
// Mesa Clover with libclc, AMD Pitcairn: the call is rejected as ambiguous. It needs `volatile`.
#pragma OPENCL EXTENSION cl_khr_global_int32_base_atomics : enable

kernel void draw_tickets(volatile global uint *counter, global uint *tickets) {
  tickets[get_global_id(0)] = atom_dec(&counter[0]);
}
