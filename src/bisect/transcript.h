#pragma once

#include <string>
#include <string_view>
#include <vector>

// Reading what LLVM and Mesa print about their passes.
namespace cldelta::bisect {

/// One line of -opt-bisect-limit's log.
struct PassRun {
  long number = 0;
  std::string name;
  bool ran = false;
  bool is_of_back_end = false;  ///< Instruction selection is this one, or came before it.
};

std::vector<PassRun> llvm_pass_runs(std::string_view transcript);

struct IrPair {
  std::string before;
  std::string after;  ///< Empty if the pass did not end.
};

/// What -print-after-all gave just before and just after the run with that number.
IrPair llvm_ir_around(std::string_view transcript, long number);

/// The pass that LLVM's stack dump, or its machine verifier, names; empty if it names none.
std::string llvm_pass_at_death(std::string_view diagnostics);

/// The passes that changed the shader under NIR_DEBUG=print_ks, each once, as they first did.
std::vector<std::string> nir_passes_with_progress(std::string_view transcript);

/// The shader around the first run of that pass that changed it.
IrPair nir_around(std::string_view transcript, std::string_view pass);

}  // namespace cldelta::bisect
