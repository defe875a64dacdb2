#include "worker/runner.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <malloc.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <mutex>

#include "launch/experiment.h"
#include "process/cpu_time.h"
#include "process/descriptor.h"
#include "process/limits.h"
#include "process/sandbox.h"
#include "worker/crash_handler.h"
#include "worker/execute.h"
#include "worker/inspect.h"
#include "worker/llvm_control.h"
#include "worker/shortage.h"
#include "worker/spirv.h"
#include "worker/startup_cache.h"
#include "worker/tools.h"

namespace cldelta::worker {
namespace {

using launch::Outcome;
using launch::Phase;
using launch::Status;

void tell_supervisor(const launch::Message& message) {
  if (!process::write_all(answers_out, encode(message))) _exit(0);
}

void enter_phase(Phase phase, Outcome& outcome) {
  outcome.phase = phase;
  reclaim_crash_signals();
  tell_supervisor(launch::Entering{phase});
  errno = 0;  // At a crash, ENOMEM is taken for its cause.
}

/// What the driver tells a context's callback, from any thread.
class Notices {
 public:
  /// There is one, since Oclgrind does not hand a callback's data back.
  static Notices& instance() {
    static Notices notices;
    return notices;
  }
  static void CL_CALLBACK add(const char* text, const void*, std::size_t, void*) {
    Notices& notices = instance();
    const std::lock_guard lock(notices.mutex_);
    if (text && notices.text_.size() < 16384) notices.text_.append(text).append("\n");
  }
  std::string take() {
    const std::lock_guard lock(mutex_);
    return std::exchange(text_, {});
  }

 private:
  std::mutex mutex_;
  std::string text_;
};

/// One driver, with the context and the program in use.
class Session {
 public:
  explicit Session(std::string scratch) : scratch_(std::move(scratch)) {}

  launch::Message answer(const launch::Message& request) {
    if (const auto* open = std::get_if<launch::Open>(&request)) {
      launch::DriverReport report;
      report.outcome = attempt([&](Outcome& outcome) { load(*open, report, outcome); });
      return report;
    }
    if (const auto* build = std::get_if<launch::Build>(&request))
      return attempt([&](Outcome& outcome) { compile(*build, outcome); });
    return attempt([&](Outcome& outcome) { run(std::get<launch::Run>(request), outcome); });
  }

 private:
  template <class Step>
  Outcome attempt(Step step) {
    Outcome outcome{.status = Status::ok};
    try {
      step(outcome);
    } catch (const ApiError& error) {
      outcome.status = error.code == CL_BUILD_PROGRAM_FAILURE ? Status::refused : Status::api_error;
      outcome.error = error.code;
      outcome.call = error.call;
      if (is_near_outside_memory_limit()) outcome.status = Status::out_of_memory;
    } catch (const Unsupported& lack) {
      outcome.status = Status::unsupported;
      outcome.error = lack.error.code;
      outcome.call = lack.error.call;
      outcome.log = lack.reason;
    }
    if (std::string notices = Notices::instance().take(); outcome.log.empty())
      outcome.log = std::move(notices);
    // The total so far: the supervisor, which also counts for a dead process, takes differences.
    outcome.cpu_seconds =
        process::cpu_seconds_of(RUSAGE_SELF) + process::cpu_seconds_of(RUSAGE_CHILDREN);
    return outcome;
  }

  void load(const launch::Open& open, launch::DriverReport& report, Outcome& outcome) {
    // A CPU driver starts a few threads for each core, and their stacks count as data.
    const std::uint64_t stacks = 4 * process::stack_limit() * sysconf(_SC_NPROCESSORS_ONLN);
    report.missing_sandbox = process::enter_sandbox(scratch_, open.memory_limit + stacks);
    has_driver_ = !open.library.empty();
    if (!has_driver_) return;
    const StartupCache cache(scratch_, open.startup_cache);
    // The loader skips a library that it cannot load, and does not say why.
    if (!dlopen(open.library.c_str(), RTLD_LAZY | RTLD_LOCAL)) outcome.log = dlerror();
    devices_ = find_devices();
    for (const cl_device_id device : devices_) report.devices.push_back(inspect(device));
    report.startup_cache = cache.take_files();
    if (cache.seal()) return;
    outcome.status = Status::lost;
    outcome.log = lack_of_room(scratch_).value_or("cannot write to " + scratch_);
  }

  void use_device(std::uint32_t index) {
    if (index >= devices_.size()) throw ApiError{"clGetDeviceIDs", CL_DEVICE_NOT_FOUND};
    if (device_ == devices_[index]) return;
    device_ = nullptr;
    in_order_.reset();
    out_of_order_.reset();
    const cl_context_properties properties[] = {
        CL_CONTEXT_PLATFORM,
        reinterpret_cast<cl_context_properties>(
            query<cl_platform_id>(clGetDeviceInfo, devices_[index], CL_DEVICE_PLATFORM)),
        0};
    context_ = create("clCreateContext", clCreateContext, properties, 1, &devices_[index],
                      &Notices::add, nullptr);
    in_order_ =
        create("clCreateCommandQueue", clCreateCommandQueue, context_.get(), devices_[index], 0);
    device_ = devices_[index];
  }

  void compile(const launch::Build& build, Outcome& outcome) {
    // Still Phase::start: a death from what the last program did is not this one's fault.
    kept_ = {};
    program_.reset();
    if (has_driver_) use_device(build.device);
    control_drivers_llvm(build.llvm);
    enter_phase(Phase::build, outcome);
    if (!build.tools.empty()) return compile_with_tools(build, outcome);
    const char* text = build.source.c_str();
    const std::size_t length = build.source.size();
    program_ = create("clCreateProgramWithSource", clCreateProgramWithSource, context_.get(), 1,
                      &text, &length);
    build_program(build, outcome);
  }

  void compile_with_tools(const launch::Build& build, Outcome& outcome) {
    const auto announce = [](const std::string& tool) {
      tell_supervisor(launch::Entering{Phase::build, tool});
    };
    const std::string output = run_tools(build, scratch_, announce, outcome);
    if (build.wants_output) outcome.tool_output = output;
    if (!outcome.ok() || build.wants_output || !has_driver_) return;
    enter_phase(Phase::build, outcome);
    outcome.log.clear();
    try {
      program_ = program_from_spirv(context_.get(), device_, output);
      build_program(build, outcome);
    } catch (const ApiError& error) {
      const std::string extension = extension_declared_by(output);
      if (extension.empty()) throw;
      throw Unsupported{error, "the driver refused a module that needs " + extension};
    }
  }

  void build_program(const launch::Build& build, Outcome& outcome) {
    const cl_int code =
        clBuildProgram(program_.get(), 1, &device_, build.options.c_str(), nullptr, nullptr);
    outcome.log = query_text(clGetProgramBuildInfo, program_.get(), device_, CL_PROGRAM_BUILD_LOG);
    check("clBuildProgram", code);
  }

  void run(const launch::Run& run, Outcome& outcome) {
    // Rusticl runs most of its compiler here.
    enter_phase(Phase::build, outcome);
    const Handle<cl_kernel> kernel =
        create("clCreateKernel", clCreateKernel, program_.get(), run.launch.kernel.c_str());
    enter_phase(Phase::prepare, outcome);
    if (run.only_asks) return inspect(kernel.get(), device_, run.launch.local, outcome);
    if (run.launch.global.empty()) return;
    if (run.launch.out_of_order && !out_of_order_)
      out_of_order_ = create("clCreateCommandQueue", clCreateCommandQueue, context_.get(), device_,
                             CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    const auto& queue = run.launch.out_of_order ? out_of_order_ : in_order_;
    execute({device_, context_.get(), queue.get(), kernel.get()}, run, kept_, enter_phase, outcome);
  }

  std::string scratch_;
  bool has_driver_ = false;
  std::vector<cl_device_id> devices_;
  cl_device_id device_ = nullptr;
  Handle<cl_context> context_;
  Handle<cl_command_queue> in_order_;
  Handle<cl_command_queue> out_of_order_;
  Handle<cl_program> program_;
  KeptMemory kept_;
};

}  // namespace

void run_driver(const std::string& scratch) {
  for (const int descriptor : {requests_in, answers_out, crash_out, printed_out})
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
  // A compiler frees after each build what the next needs again; faulting it back in is slow.
  mallopt(M_TRIM_THRESHOLD, 128 << 20);
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TOP_PAD, 4 << 20);
  // Mesa logs its passes on stdout, from C and from Rust.
  if (std::getenv(launch::transcript_variable)) {
    dup2(STDERR_FILENO, STDOUT_FILENO);
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
  }
  install_crash_handler();
  Session session(scratch);
  std::string received;
  while (process::read_some(requests_in, received))
    while (const auto request = launch::take_message(received))
      tell_supervisor(session.answer(*request));
  _exit(0);  // Drivers' destructors are slow, and some crash.
}

}  // namespace cldelta::worker
