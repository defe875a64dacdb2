// A layer of the ICD loader. Each call goes on as the program made it; the layer only keeps notes.

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <map>
#include <mutex>
#include <set>

#include "capture/snapshot.h"
#include "capture/tell.h"

namespace cldelta::capture {
namespace {

struct ProgramNote {
  std::string source;  ///< Kept here, since some drivers forget it.
  std::string obstacle = "its program was made in a way that capture does not know";
  std::uint64_t number = 0;
};

struct Notes {
  std::map<cl_program, ProgramNote> programs;
  std::map<cl_kernel, std::vector<Given>> arguments;
  std::set<cl_mem> memory;
  std::set<cl_mem> blank_buffers;
  std::map<cl_sampler, launch::Sampler> samplers;
  std::set<cl_event> unset_user_events;
};

struct GuardedNotes {
  std::mutex mutex;
  Notes notes;
};
// Never destroyed, since programs make OpenCL calls while they exit.
GuardedNotes* const guarded = new GuardedNotes;

/// Calls `use(Notes&)` under the lock. A driver may call the program back, so `use` calls no
/// driver.
template <class Use>
auto with_notes(Use use) {
  const std::lock_guard lock(guarded->mutex);
  return use(guarded->notes);
}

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
constexpr char from_binary[] =
    "its program was loaded from a binary; turn the application's kernel cache off";
constexpr char from_spirv[] = "its program was loaded from SPIR-V";
constexpr char built_in[] = "it is built into the device";

template <class Build>
cl_int record_build(cl_program program, cl_uint count, const cl_device_id* devices,
                    const char* options, std::vector<EmbeddedHeader> headers, bool is_asynchronous,
                    Build build) {
  ProgramNote note = note_of(program);
  if (!note.obstacle.empty()) return build();
  std::vector<cl_device_id> all(
      info<cl_uint>(next.clGetProgramInfo, program, CL_PROGRAM_NUM_DEVICES) + 1);
  next.clGetProgramInfo(program, CL_PROGRAM_DEVICES, all.size() * sizeof all[0], all.data(),
                        nullptr);
  const cl_device_id device = count > 0 && devices ? devices[0] : all[0];
  std::error_code ignored;
  note.number = tell(Building{note.source, options ? options : "",
                              std::filesystem::current_path(ignored), std::move(headers),
                              text_info(next.clGetDeviceInfo, device, CL_DEVICE_EXTENSIONS),
                              info<cl_uint>(next.clGetDeviceInfo, device, CL_DEVICE_ADDRESS_BITS)});
  noted(program, note);
  const cl_int code = build();
  if (code == CL_SUCCESS && !is_asynchronous) tell(Built{note.number});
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
  ProgramNote note{.obstacle = "its program was linked from several, or with options"};
  if (input_count == 1 && inputs && !(options && *options)) note = note_of(inputs[0]);
  return noted(
      next.clLinkProgram(context, count, devices, options, input_count, inputs, notify, data, code),
      std::move(note));
}

void touch(Notes& notes, cl_mem memory) { notes.blank_buffers.erase(memory); }
void touch(Notes& notes, const cl_mem*) { notes.blank_buffers.clear(); }
void touch(Notes& notes, const cl_image_desc* image) {
  touch(notes, image ? image->buffer : nullptr);
}
void touch(Notes&, auto) {}

/// For a function through which a buffer may get contents.
template <auto function, class Result, class... Arguments>
Result touching(Arguments... arguments) {
  with_notes([&](Notes& notes) { (touch(notes, arguments), ...); });
  return (next.*function)(arguments...);
}

template <auto function, class... Arguments>
cl_mem create_memory(Arguments... arguments) {
  const cl_mem memory = touching<function, cl_mem>(arguments...);
  with_notes([&](Notes& notes) {
    if (memory) notes.memory.insert(memory);
    touch(notes, memory);
  });
  return memory;
}

cl_mem create_buffer(cl_context context, cl_mem_flags flags, std::size_t size, void* host,
                     cl_int* code) {
  const cl_mem buffer =
      create_memory<&cl_icd_dispatch::clCreateBuffer>(context, flags, size, host, code);
  if (!host) with_notes([&](Notes& notes) { notes.blank_buffers.insert(buffer); });
  return buffer;
}

template <auto function, class... Arguments>
cl_sampler create_sampler(Arguments... arguments) {
  const cl_sampler sampler = (next.*function)(arguments...);
  if (!sampler) return sampler;
  const auto setting = [&](cl_uint what) {
    return info<cl_uint>(next.clGetSamplerInfo, sampler, what);
  };
  const launch::Sampler settings{setting(CL_SAMPLER_NORMALIZED_COORDS) != 0,
                                 setting(CL_SAMPLER_ADDRESSING_MODE),
                                 setting(CL_SAMPLER_FILTER_MODE)};
  with_notes([&](Notes& notes) {
    notes.samplers[sampler] = settings;
    // It may have the address of a buffer that is gone.
    notes.memory.erase(reinterpret_cast<cl_mem>(sampler));
  });
  return sampler;
}

cl_event create_user_event(cl_context context, cl_int* code) {
  const cl_event event = next.clCreateUserEvent(context, code);
  if (event) with_notes([&](Notes& notes) { notes.unset_user_events.insert(event); });
  return event;
}

cl_int set_user_event(cl_event event, cl_int status) {
  with_notes([&](Notes& notes) { notes.unset_user_events.erase(event); });
  return next.clSetUserEventStatus(event, status);
}

Given interpret(const Notes& notes, std::size_t size, const void* value) {
  if (!value) return launch::LocalBuffer{size};
  void* handle = nullptr;
  if (size == sizeof handle) std::memcpy(&handle, value, size);
  if (notes.memory.contains(static_cast<cl_mem>(handle)))
    return Memory{static_cast<cl_mem>(handle)};
  if (const auto sampler = notes.samplers.find(static_cast<cl_sampler>(handle));
      sampler != notes.samplers.end())
    return sampler->second;
  const auto* const bytes = static_cast<const std::uint8_t*>(value);
  return launch::Value{{bytes, bytes + size}};
}

void note_argument(Notes& notes, cl_kernel kernel, cl_uint index, Given given) {
  std::vector<Given>& arguments = notes.arguments[kernel];
  arguments.resize(std::max<std::size_t>(arguments.size(), index + 1));
  arguments[index] = std::move(given);
}

cl_int set_argument(cl_kernel kernel, cl_uint index, std::size_t size, const void* value) {
  const cl_int code = next.clSetKernelArg(kernel, index, size, value);
  if (code == CL_SUCCESS)
    with_notes(
        [&](Notes& notes) { note_argument(notes, kernel, index, interpret(notes, size, value)); });
  return code;
}

cl_int set_shared_argument(cl_kernel kernel, cl_uint index, const void* pointer) {
  const cl_int code = next.clSetKernelArgSVMPointer(kernel, index, pointer);
  if (code == CL_SUCCESS)
    with_notes([&](Notes& notes) { note_argument(notes, kernel, index, SharedVirtualMemory{}); });
  return code;
}

// A new kernel may have the address of one that is gone, and must not inherit its arguments.
cl_kernel create_kernel(cl_program program, const char* name, cl_int* code) {
  const cl_kernel kernel = next.clCreateKernel(program, name, code);
  with_notes([&](Notes& notes) { notes.arguments.erase(kernel); });
  return kernel;
}

cl_int create_kernels(cl_program program, cl_uint room, cl_kernel* kernels, cl_uint* count) {
  cl_uint made = 0;
  const cl_int code = next.clCreateKernelsInProgram(program, room, kernels, &made);
  if (code == CL_SUCCESS && count) *count = made;
  for (cl_uint index = 0; code == CL_SUCCESS && kernels && index < made; ++index)
    with_notes([&](Notes& notes) { notes.arguments.erase(kernels[index]); });
  return code;
}

cl_kernel clone_kernel(cl_kernel original, cl_int* code) {
  const cl_kernel kernel = next.clCloneKernel(original, code);
  with_notes([&](Notes& notes) { notes.arguments[kernel] = notes.arguments[original]; });
  return kernel;
}

void record_launch(cl_command_queue queue, cl_kernel kernel, launch::Launch launch,
                   std::span<const cl_event> waited) {
  const auto program = info<cl_program>(next.clGetKernelInfo, kernel, CL_KERNEL_PROGRAM);
  Offer offer{.kernel = text_info(next.clGetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME)};
  std::vector<Given> given;
  with_notes([&](Notes& notes) {
    given = notes.arguments[kernel];
    for (Given& argument : given)
      if (auto* memory = std::get_if<Memory>(&argument))
        memory->is_blank = notes.blank_buffers.erase(memory->handle) != 0;
    offer.program = notes.programs[program].number;
    offer.obstacle = notes.programs[program].obstacle;
    // To wait for its inputs could be to wait for ever.
    if (!notes.unset_user_events.empty()) offer.obstacle = "it may wait for a user event";
  });
  given.resize(info<cl_uint>(next.clGetKernelInfo, kernel, CL_KERNEL_NUM_ARGS));
  try {
    if (offer.obstacle.empty()) offer.bytes = bytes_to_read(given);
  } catch (const Obstacle& obstacle) {
    offer.obstacle = obstacle.what();
  }
  Record record = Snapshot{tell(offer), offer.program, std::move(launch)};
  auto& snapshot = std::get<Snapshot>(record);
  if (snapshot.number == 0) return;
  snapshot.launch.kernel = offer.kernel;
  snapshot.launch.out_of_order =
      (info<cl_command_queue_properties>(next.clGetCommandQueueInfo, queue, CL_QUEUE_PROPERTIES) &
       CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0;
  try {
    snapshot.launch.arguments = take_snapshot(given, queue, waited);
  } catch (const std::exception& error) {
    snapshot.obstacle = error.what();
  }
  tell(record);
}

cl_int enqueue_kernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                      const std::size_t* offset, const std::size_t* global,
                      const std::size_t* local, cl_uint count, const cl_event* waited,
                      cl_event* event) {
  const auto sizes = [&](const std::size_t* first) {
    return first ? std::vector<std::uint64_t>(first, first + dimensions)
                 : std::vector<std::uint64_t>{};
  };
  if (queue && kernel && global && dimensions >= 1 && dimensions <= 3 && (waited || count == 0))
    record_launch(queue, kernel,
                  {.global = sizes(global), .local = sizes(local), .offset = sizes(offset)},
                  {waited, count});
  return next.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, count,
                                     waited, event);
}

cl_int enqueue_task(cl_command_queue queue, cl_kernel kernel, cl_uint count, const cl_event* waited,
                    cl_event* event) {
  if (queue && kernel && (waited || count == 0))
    record_launch(queue, kernel, {.global = {1}, .local = {1}}, {waited, count});
  return next.clEnqueueTask(queue, kernel, count, waited, event);
}

cl_icd_dispatch own_table() {
  using Table = cl_icd_dispatch;
  Table table = next;
  table.clCreateProgramWithSource = program_with_source;
  table.clCreateProgramWithBinary =
      program_without_source<&Table::clCreateProgramWithBinary, from_binary>;
  table.clCreateProgramWithIL = program_without_source<&Table::clCreateProgramWithIL, from_spirv>;
  table.clCreateProgramWithBuiltInKernels =
      program_without_source<&Table::clCreateProgramWithBuiltInKernels, built_in>;
  table.clBuildProgram = build_program;
  table.clCompileProgram = compile_program;
  table.clLinkProgram = link_program;
  table.clCreateBuffer = create_buffer;
  table.clCreateBufferWithProperties = create_memory<&Table::clCreateBufferWithProperties>;
  table.clCreateSubBuffer = create_memory<&Table::clCreateSubBuffer>;
  table.clCreateImage = create_memory<&Table::clCreateImage>;
  table.clCreateImageWithProperties = create_memory<&Table::clCreateImageWithProperties>;
  table.clCreateImage2D = create_memory<&Table::clCreateImage2D>;
  table.clCreateImage3D = create_memory<&Table::clCreateImage3D>;
  table.clCreatePipe = create_memory<&Table::clCreatePipe>;
  table.clCreateFromGLBuffer = create_memory<&Table::clCreateFromGLBuffer>;
  table.clCreateFromGLTexture = create_memory<&Table::clCreateFromGLTexture>;
  table.clEnqueueWriteBuffer = touching<&Table::clEnqueueWriteBuffer>;
  table.clEnqueueWriteBufferRect = touching<&Table::clEnqueueWriteBufferRect>;
  table.clEnqueueFillBuffer = touching<&Table::clEnqueueFillBuffer>;
  table.clEnqueueCopyBuffer = touching<&Table::clEnqueueCopyBuffer>;
  table.clEnqueueCopyBufferRect = touching<&Table::clEnqueueCopyBufferRect>;
  table.clEnqueueCopyImageToBuffer = touching<&Table::clEnqueueCopyImageToBuffer>;
  table.clEnqueueMapBuffer = touching<&Table::clEnqueueMapBuffer>;
  table.clEnqueueNativeKernel = touching<&Table::clEnqueueNativeKernel>;
  table.clCreateSampler = create_sampler<&Table::clCreateSampler>;
  table.clCreateSamplerWithProperties = create_sampler<&Table::clCreateSamplerWithProperties>;
  table.clCreateUserEvent = create_user_event;
  table.clSetUserEventStatus = set_user_event;
  table.clCreateKernel = create_kernel;
  table.clCreateKernelsInProgram = create_kernels;
  table.clCloneKernel = clone_kernel;
  table.clSetKernelArg = set_argument;
  table.clSetKernelArgSVMPointer = set_shared_argument;
  table.clEnqueueNDRangeKernel = enqueue_kernel;
  table.clEnqueueTask = enqueue_task;
  return table;
}

}  // namespace
}  // namespace cldelta::capture

extern "C" [[gnu::visibility("default")]] cl_int clGetLayerInfo(cl_layer_info what,
                                                                std::size_t room, void* out,
                                                                std::size_t* size) {
  const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
  if (what != CL_LAYER_API_VERSION || (out && room < sizeof version)) return CL_INVALID_VALUE;
  if (out) std::memcpy(out, &version, sizeof version);
  if (size) *size = sizeof version;
  return CL_SUCCESS;
}

extern "C" [[gnu::visibility("default")]] cl_int clInitLayer(cl_uint entries,
                                                             const cl_icd_dispatch* below,
                                                             cl_uint* own_entries,
                                                             const cl_icd_dispatch** own) {
  namespace capture = cldelta::capture;
  *own_entries = std::min<cl_uint>(entries, sizeof capture::next / sizeof(void*));
  std::memcpy(&capture::next, below, *own_entries * sizeof(void*));
  static const cl_icd_dispatch table = capture::own_table();
  *own = &table;
  capture::tell(capture::Attached{});
  return CL_SUCCESS;
}
