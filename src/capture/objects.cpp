#include "capture/notes.h"

namespace cldelta::capture {
namespace {

void touch(Notes& notes, cl_mem memory) {
  notes.blank_buffers.erase(memory);
  notes.left_to_kernels.erase(memory);
}
void touch(Notes& notes, const cl_mem*) {
  notes.blank_buffers.clear();
  notes.left_to_kernels.clear();
}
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

template <auto function, class Result, class... Arguments>
Result writing(cl_command_queue queue, Arguments... arguments) {
  const WritingCommand command(queue);
  return touching<function, Result>(queue, arguments...);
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

}  // namespace

void watch_objects(cl_icd_dispatch& table) {
  using Table = cl_icd_dispatch;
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
  table.clEnqueueWriteBuffer = writing<&Table::clEnqueueWriteBuffer>;
  table.clEnqueueWriteBufferRect = writing<&Table::clEnqueueWriteBufferRect>;
  table.clEnqueueFillBuffer = writing<&Table::clEnqueueFillBuffer>;
  table.clEnqueueCopyBuffer = writing<&Table::clEnqueueCopyBuffer>;
  table.clEnqueueCopyBufferRect = writing<&Table::clEnqueueCopyBufferRect>;
  table.clEnqueueCopyImageToBuffer = writing<&Table::clEnqueueCopyImageToBuffer>;
  table.clEnqueueMapBuffer = writing<&Table::clEnqueueMapBuffer>;
  table.clEnqueueNativeKernel = writing<&Table::clEnqueueNativeKernel>;
  table.clEnqueueWriteImage = writing<&Table::clEnqueueWriteImage>;
  table.clEnqueueFillImage = writing<&Table::clEnqueueFillImage>;
  table.clEnqueueCopyImage = writing<&Table::clEnqueueCopyImage>;
  table.clEnqueueCopyBufferToImage = writing<&Table::clEnqueueCopyBufferToImage>;
  table.clEnqueueMapImage = writing<&Table::clEnqueueMapImage>;
  table.clEnqueueUnmapMemObject = writing<&Table::clEnqueueUnmapMemObject>;
  table.clCreateSampler = create_sampler<&Table::clCreateSampler>;
  table.clCreateSamplerWithProperties = create_sampler<&Table::clCreateSamplerWithProperties>;
}

}  // namespace cldelta::capture
