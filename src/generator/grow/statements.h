#pragma once

#include <functional>

#include "generator/grow/memory_model.h"
#include "generator/grow/values.h"

// Growing statements. They change only the writable sources of their scope. `depth` is how many
// branches and loops may yet be nested.
namespace cldelta::generator {

/// Makes the statements of a branch or loop, in the scope that they will have.
using BodyMaker = std::function<Nodes(Scope&)>;
using CountedBodyMaker = std::function<Nodes(Scope&, const Term& counter)>;

inline void append(Nodes& statements, const Nodes& more) {
  statements.insert(statements.end(), more.begin(), more.end());
}

/// Declares a variable that only its maker uses.
Term declare_temporary(Scope& scope, std::string_view stem, const Type& type, NodePtr value,
                       Nodes& statements);
/// Declares a writable variable with a value, and adds it to the scope.
Source grow_variable_of(Scope& scope, const Type& type, Nodes& statements);
/// The same with a drawn type: a number, an array or a record. In the kernel it may instead be a
/// pointer to the work-item's part of global or local memory.
Source grow_state(Scope& scope, Nodes& statements);

/// Declares a few variables, lets `change` work on them, and stores them in outputs.
Nodes grow_computation(Scope& scope, const BodyMaker& change);

/// `count` statements, or small groups of them.
Nodes grow_statements(Scope& scope, unsigned count, int depth);

/// An l-value of a scalar or vector that may be written; nothing if the scope has none.
std::optional<Value> grow_place(Scope& scope);
/// An assignment, compound assignment or increment of such a place.
NodePtr grow_assignment(Scope& scope, const Value& place, int depth);
/// An assignment that makes the place depend on `value` as well as on what it held.
NodePtr mix_into(Scope& scope, const Value& place, const Value& value);
/// The same as a step of a reduction: a sum, an extreme, or the last value that passes a test.
NodePtr grow_reduction(Scope& scope, const Value& place, const Value& value);

/// The body under an `if`. In a converged scope the condition may be uniform, and the body then is
/// converged too.
NodePtr grow_branch(Scope& scope, const BodyMaker& body, const BodyMaker& otherwise = nullptr);
/// The body in a loop of a few trips, of any form, uniform or not in the same way.
Nodes grow_loop(Scope& scope, const BodyMaker& body);
/// The same with a counter that stays from 0 to `limit`, or to 7 if that is more.
Nodes grow_counted_loop(Scope& scope, unsigned limit, const CountedBodyMaker& body);
/// A loop of at most `limit` trips whose end no single integer counter tells. It is uniform in a
/// converged scope. Nothing if the palette rules out the form that was drawn.
Nodes grow_unusual_loop(Scope& scope, unsigned limit, const BodyMaker& body);
/// `for (int i = 0; i < end; i++)`, where `end` is at most `limit` and is uniform if it is to hold
/// a barrier.
NodePtr count_up(Scope& scope, const Term& end, std::uint64_t limit, const CountedBodyMaker& body);
/// A `switch` with that many labels.
NodePtr grow_switch(Scope& scope, unsigned labels, const BodyMaker& body);
/// A loop around a `switch`, whose arms choose the arm of the next trip.
Nodes grow_state_machine(Scope& scope, const BodyMaker& body);
/// The body as it is, in a branch, or in a loop.
Nodes under_some_control(Scope& scope, const BodyMaker& body);
/// A loop that optimizers replace as a whole: a sum with a closed form, a count of bits, a copy.
Nodes grow_loop_idiom(Scope& scope);

/// In a converged scope of the kernel: work-items of a group pass values to each other.
Nodes grow_exchange(Scope& scope);
/// Likewise: the group agrees on a small number, which joins the scope as a uniform variable.
Nodes grow_agreement(Scope& scope);

/// A call of a new function without side effects, whose result has that type and meets the need.
Term call_new_helper(Scope& scope, const Type& result, const Bound& need, int depth);
/// A call of a new function that changes an object through a pointer; nothing if there is none.
/// In a converged scope the function may have barriers.
Nodes grow_procedure_call(Scope& scope);
/// The call of a builtin as it is or, at times, made by a new function that is given its arguments.
Term perhaps_in_helper(Scope& scope, const NodePtr& call);
/// Declares a function, at random `static`, `inline`, `always_inline` or `noinline`.
NodePtr declare_helper(Draft& draft, const Type& result, Nodes parameters, Nodes body);

}  // namespace cldelta::generator
