/* cldelta
global = [64]
local = [64]

[args]
value = { count = 1, fill = 0xfefefefe }

[expect]
value = [0x1221b9b9a798]
*/
// Intel UHD 630 and HD 530: the product loses its high half. One operand must be a literal.
kernel void multiply(global long *value) {
  if (get_global_id(0) == 0)
    value[0] *= 0x1234;
}
