"""What the cases of this benchmark share."""
INTEGERS = ["char", "uchar", "short", "ushort", "int", "uint", "long", "ulong"]
FLOATS = ["half", "float", "double"]
PRAGMAS = {"half": ["cl_khr_fp16"], "double": ["cl_khr_fp64"]}


def case_text(launch, arguments, source, extensions=(), options="-cl-std=CL3.0"):
    return "\n".join(["/* cldelta", launch, f'options = "{options}"', "[args]",
                      *(f"{name} = {value}" for name, value in arguments.items()), "*/",
                      *(f"#pragma OPENCL EXTENSION {name} : enable" for name in extensions),
                      source, ""])
