#include <cstring>
#include <filesystem>
#include <string_view>

#include "capture/device_facts.h"
#include "capture/notes.h"
#include "capture/tell.h"

namespace cldelta::capture {
namespace {

ProgramNote note_of(cl_program program) {
  return with_notes([&](Notes& notes) { return notes.programs[program]; });
}

cl_program noted(cl_program program, ProgramNote note) {
  with_notes([&](Notes& notes) { notes.programs[program] = std::move(note); });
  return program;
}

cl_program program_with_source(cl_context context, cl_uint count, const char** texts,
                               const std::size_t* lengths, cl_int* code) {
  const cl_program program = next.clCreateProgramWithSource(context, count, texts, lengths, code);
  std::string source;
  for (cl_uint part = 0; program && part < count; ++part)
    source.append(texts[part],
                  strnlen(texts[part], lengths && lengths[part] ? lengths[part] : PTRDIFF_MAX));
  return noted(program, {std::move(source), ""});
}

/// For a function that makes a program from something other than source.
template <auto function, const char* obstacle, class... Arguments>
cl_program program_without_source(Arguments... arguments) {
  return noted((next.*function)(arguments...), {.obstacle = obstacle});
}
constexpr char from_spirv[] = "its program was loaded from SPIR-V";
constexpr char built_in[] = "it is built into the device";

std::uint64_t digest_of(const unsigned char* binary, std::size_t size) {
  return std::hash<std::string_view>()({reinterpret_cast<const char*>(binary), size});
}

cl_int get_program_info(cl_program program, cl_program_info what, std::size_t room, void* value,
                        std::size_t* size) {
  const cl_int code = next.clGetProgramInfo(program, what, room, value, size);
  if (code != CL_SUCCESS || what != CL_PROGRAM_BINARIES || !value) return code;
  const ProgramNote note = note_of(program);
  if (!note.obstacle.empty()) return code;
  const auto sizes =
      list_info<std::size_t>(next.clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES);
  const auto* const binaries = static_cast<unsigned char* const*>(value);
  for (std::size_t index = 0; index < sizes.size() && index < room / sizeof *binaries; ++index)
    if (binaries[index] && sizes[index] != 0)
      tell(BinaryTaken{note.number, digest_of(binaries[index], sizes[index])});
  return code;
}

cl_program program_with_binary(cl_context context, cl_uint count, const cl_device_id* devices,
                               const std::size_t* sizes, const unsigned char** binaries,
                               cl_int* statuses, cl_int* code) {
  const cl_program program =
      next.clCreateProgramWithBinary(context, count, devices, sizes, binaries, statuses, code);
  const std::uint64_t number = program ? tell(BinaryGiven{digest_of(binaries[0], sizes[0])}) : 0;
  constexpr const char* unknown =
      "its program was loaded from a binary that this run did not build; if the application keeps "
      "a kernel cache, empty it or turn it off";
  return noted(program,
               {.obstacle = number == 0 ? unknown : "", .number = number, .is_from_binary = true});
}

template <class Build>
cl_int record_build(cl_program program, cl_uint count, const cl_device_id* devices,
                    const char* options, std::vector<EmbeddedHeader> headers, bool is_asynchronous,
                    Build build) {
  ProgramNote note = note_of(program);
  if (!note.obstacle.empty() || note.is_from_binary) return build();
  std::vector<cl_device_id> all(
      info<cl_uint>(next.clGetProgramInfo, program, CL_PROGRAM_NUM_DEVICES) + 1);
  next.clGetProgramInfo(program, CL_PROGRAM_DEVICES, all.size() * sizeof all[0], all.data(),
                        nullptr);
  const cl_device_id device = count > 0 && devices ? devices[0] : all[0];
  std::error_code ignored;
  note.number =
      tell(Building{note.source, options ? options : "", std::filesystem::current_path(ignored),
                    std::move(headers), facts_of(device)});
  noted(program, note);
  const cl_int code = build();
  if (code == CL_SUCCESS && !is_asynchronous) tell(Built{note.number});
  if (code != CL_SUCCESS) {
    const auto ask = [&](cl_program, auto... rest) {
      return next.clGetProgramBuildInfo(program, device, rest...);
    };
    tell(Built{note.number, text_info(ask, program, CL_PROGRAM_BUILD_LOG)});
  }
  return code;
}

using BuildCallback = void(CL_CALLBACK*)(cl_program, void*);

cl_int build_program(cl_program program, cl_uint count, const cl_device_id* devices,
                     const char* options, BuildCallback notify, void* data) {
  return record_build(program, count, devices, options, {}, notify != nullptr, [&] {
    return next.clBuildProgram(program, count, devices, options, notify, data);
  });
}

cl_int compile_program(cl_program program, cl_uint count, const cl_device_id* devices,
                       const char* options, cl_uint header_count, const cl_program* headers,
                       const char** names, BuildCallback notify, void* data) {
  std::vector<EmbeddedHeader> embedded;
  for (cl_uint index = 0; headers && names && index < header_count; ++index)
    embedded.push_back({names[index], note_of(headers[index]).source});
  return record_build(program, count, devices, options, std::move(embedded), notify != nullptr,
                      [&] {
                        return next.clCompileProgram(program, count, devices, options, header_count,
                                                     headers, names, notify, data);
                      });
}

cl_program link_program(cl_context context, cl_uint count, const cl_device_id* devices,
                        const char* options, cl_uint input_count, const cl_program* inputs,
                        BuildCallback notify, void* data, cl_int* code) {
  ProgramNote note{.obstacle = ""};
  Linking linking{.options = options ? options : ""};
  for (cl_uint index = 0; inputs && index < input_count; ++index) {
    const ProgramNote input = note_of(inputs[index]);
    if (!input.obstacle.empty()) note.obstacle = input.obstacle;
    linking.programs.push_back(input.number);
  }
  if (note.obstacle.empty()) note.number = tell(linking);
  const cl_program program =
      next.clLinkProgram(context, count, devices, options, input_count, inputs, notify, data, code);
  if (program && !notify && (!code || *code == CL_SUCCESS)) tell(Built{note.number});
  return noted(program, std::move(note));
}

}  // namespace

void watch_programs(cl_icd_dispatch& table) {
  using Table = cl_icd_dispatch;
  table.clCreateProgramWithSource = program_with_source;
  table.clCreateProgramWithBinary = program_with_binary;
  table.clGetProgramInfo = get_program_info;
  table.clCreateProgramWithIL = program_without_source<&Table::clCreateProgramWithIL, from_spirv>;
  table.clCreateProgramWithBuiltInKernels =
      program_without_source<&Table::clCreateProgramWithBuiltInKernels, built_in>;
  table.clBuildProgram = build_program;
  table.clCompileProgram = compile_program;
  table.clLinkProgram = link_program;
}

}  // namespace cldelta::capture
