#include "worker/llvm_control.h"

#include <dlfcn.h>
#include <link.h>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

namespace cldelta::worker {
namespace {

constexpr const char* option_parser = "LLVMParseCommandLineOptions";

/// Null if no library of this process has it.
void* loaded_llvm() {
  std::vector<std::string> libraries;
  dl_iterate_phdr(
      [](dl_phdr_info* library, std::size_t, void* found) {
        static_cast<std::vector<std::string>*>(found)->emplace_back(library->dlpi_name);
        return 0;
      },
      &libraries);
  for (const std::string& path : libraries)
    if (path.find("libLLVM") != path.npos)
      if (void* llvm = dlopen(path.c_str(), RTLD_LAZY | RTLD_NOLOAD);
          llvm && dlsym(llvm, option_parser))
        return llvm;
  return nullptr;
}

void parse_options(void* llvm, const std::vector<std::string>& options) {
  std::vector<const char*> arguments = {"cldelta-worker"};
  for (const std::string& option : options) arguments.push_back(option.c_str());
  reinterpret_cast<void (*)(int, const char* const*, const char*)>(dlsym(llvm, option_parser))(
      static_cast<int>(arguments.size()), arguments.data(), "");
}

/// llvm::OptBisect, from LLVM 15 to 21, which is asked before each optional pass.
struct PassGate {
  void* const* virtual_functions;
  int limit;
  int count;
};

/// The gate's question: a pass's name, and a text for the log. LLVM 15 passes other arguments, in
/// fewer of the same registers.
using Question = bool(PassGate*, const char*, std::size_t, const char*, std::size_t);

/// What stands in for the gate's own answer. LLVM calls it with no data of ours, so there is one.
struct Skipper {
  /// The two words before a table of virtual functions, two destructors, the question and one more.
  std::array<void*, 6> table{};
  Question* original = nullptr;
  bool gets_names = false;
  launch::LlvmControl control;

  static Skipper& instance() {
    static Skipper skipper;
    return skipper;
  }

  /// It sets the limit for this one question, so that the log stays true.
  static bool answer(PassGate* gate, const char* name, std::size_t length, const char* text,
                     std::size_t size) {
    const Skipper& skipper = instance();
    const bool skips = skipper.gets_names
                           ? skipper.control.skipped_pass == std::string_view(name, length)
                           : gate->count + 1 == static_cast<int>(skipper.control.skipped_run);
    gate->limit = skips ? 0 : -1;
    const bool runs = skipper.original(gate, name, length, text, size);
    gate->limit = -1;
    return runs;
  }
};

/// Before version 22, LLVM has no option to skip one pass and run the later ones. The gate is
/// changed only if it has the layout above.
void skip_pass(void* llvm, const launch::LlvmControl& control) {
  struct Symbols {
    const char* getter;
    const char* question;
    bool gets_names;
  };
  constexpr Symbols versions[] = {
      {"_ZN4llvm17getGlobalPassGateEv", "_ZNK4llvm9OptBisect13shouldRunPassENS_9StringRefES1_",
       true},
      {"_ZN4llvm17getGlobalPassGateEv", "_ZN4llvm9OptBisect13shouldRunPassENS_9StringRefES1_",
       true},
      {"_ZN4llvm14getOptBisectorEv", "_ZN4llvm9OptBisect13shouldRunPassEPKNS_4PassENS_9StringRefE",
       false}};
  constexpr int telling_limit = 987'654'321;
  constexpr std::size_t words_before = 2, question_slot = 2;
  parse_options(llvm, {"-opt-bisect-limit=" + std::to_string(telling_limit)});
  for (const Symbols& symbols : versions) {
    void* const getter = dlsym(llvm, symbols.getter);
    void* const question = dlsym(llvm, symbols.question);
    if (!getter || !question) continue;
    PassGate* const gate = reinterpret_cast<PassGate* (*)()>(getter)();
    if (gate->limit != telling_limit || gate->virtual_functions[question_slot] != question) return;
    Skipper& skipper = Skipper::instance();
    skipper = {.original = reinterpret_cast<Question*>(question),
               .gets_names = symbols.gets_names,
               .control = control};
    std::copy_n(gate->virtual_functions - words_before, skipper.table.size(),
                skipper.table.begin());
    skipper.table[words_before + question_slot] = reinterpret_cast<void*>(&Skipper::answer);
    gate->virtual_functions = &skipper.table[words_before];
    return;
  }
}

}  // namespace

void control_drivers_llvm(const launch::LlvmControl& control) {
  void* const llvm = control == launch::LlvmControl() ? nullptr : loaded_llvm();
  if (!llvm) return;
  if (!control.options.empty()) parse_options(llvm, control.options);
  if (!control.skipped_pass.empty()) skip_pass(llvm, control);
}

}  // namespace cldelta::worker
