#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/Expr.h>

#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "frontend/lower.h"

namespace cldelta::frontend {

/// The state of one translation from Clang's tree to ours.
class Lowering {
 public:
  Lowering(clang::ASTContext& context, const Dialect& dialect, std::vector<PlacedPragma> pragmas,
           std::vector<std::string>& unmodelled);

  lang::Program program();

 private:
  using Place = clang::SourceLocation;

  /// Counts one level of nesting while it lives.
  class Nesting {
   public:
    Nesting(Lowering& lowering, Place place);
    ~Nesting() { --depth_; }

   private:
    unsigned& depth_;
  };

  lang::NodePtr node(Place place, lang::Form form, lang::Type type = {}, lang::Nodes children = {});
  lang::NodePtr named_node(const clang::Decl& declaration, lang::Form form, lang::Type type = {},
                           lang::Nodes children = {});
  lang::NodeId id_of(const clang::Decl& declaration);
  /// Puts an Unsupported node at file scope, for what has no node of its own. It has a type if it
  /// stands for one, which then matters only where it is used.
  void note_unsupported(Place place, const std::string& what, lang::Type type = {});
  /// For something that the tree leaves out, and that the kernel can run without.
  void note_dropped(Place place, std::string_view what);

  // lower_declarations.cpp
  lang::Type type(clang::QualType written, Place place);
  lang::Type bare_type(clang::QualType written, Place place);
  lang::Attributes attributes(const clang::Decl& declaration);
  void declare(const clang::Decl& declaration);
  void declare_record(const clang::RecordDecl& record);
  void declare_enum(const clang::EnumDecl& enumeration);
  void declare_function(const clang::FunctionDecl& function);
  lang::NodePtr variable(const clang::VarDecl& declaration);
  /// Deals with the pragmas up to a place. Those of extensions go to file scope, as do all without
  /// `wanted_from`; with it, the others from there on are returned and the rest dropped.
  lang::Nodes take_pragmas(Place before, Place wanted_from);

  // lower_statements.cpp
  lang::NodePtr block(const clang::Stmt& body);
  /// A Block too, which does not count as a level.
  lang::NodePtr statements_of(const clang::Stmt& body);
  void append(const clang::Stmt& statement, lang::Nodes& statements);
  lang::NodePtr loop(const clang::Stmt& statement, lang::Attributes hints);
  lang::Attributes loop_hints(const clang::AttributedStmt& statement);

  // lower_expressions.cpp
  lang::NodePtr expression(const clang::Expr& written);
  lang::NodePtr value(const clang::Expr& written);
  lang::NodePtr loaded(lang::NodePtr operand);
  lang::NodePtr operation(const clang::Expr& source, lang::Type result);
  lang::NodePtr folded(const clang::Expr& source, const lang::Type& result, std::string spelling);
  lang::NodePtr reference(const clang::DeclRefExpr& source, lang::Type result);
  lang::NodePtr cast(const clang::CastExpr& source, lang::Type result);
  lang::NodePtr call(const clang::CallExpr& source, lang::Type result);
  lang::NodePtr selected_object(const clang::Expr& base, bool through_pointer);
  lang::NodePtr initializer(const clang::Expr& written);
  lang::NodePtr initializer_list(const clang::InitListExpr& source, lang::Type result);

  clang::ASTContext& context_;
  const Dialect& dialect_;
  Places places_;
  std::vector<PlacedPragma> pragmas_;
  std::vector<std::string>& unmodelled_;
  std::size_t next_pragma_ = 0;
  lang::Nodes declarations_;
  std::unordered_map<const clang::Decl*, lang::NodeId> ids_;
  std::unordered_set<const clang::Decl*> declared_;
  std::vector<const clang::RecordDecl*> used_records_;
  std::unordered_map<const clang::Expr*, const clang::VarDecl*> samplers_;  ///< By initializer.
  std::unordered_set<std::string> unsupported_;
  std::uint32_t last_id_ = 0;
  unsigned depth_ = 0;
  lang::Scalar switched_on_ = lang::Scalar::i32;
};

}  // namespace cldelta::frontend
