#include <clang/Basic/Version.h>
#include <fmt/core.h>

#include <stdexcept>

#include "frontend/frontend.h"
#include "frontend/lowering.h"
#include "lang/printer.h"

namespace cldelta::frontend {
namespace {

#if CLANG_VERSION_MAJOR >= 21
using KernelAttribute = clang::DeviceKernelAttr;
constexpr clang::attr::Kind kernel_attribute = clang::attr::DeviceKernel;
#else
using KernelAttribute = clang::OpenCLKernelAttr;
constexpr clang::attr::Kind kernel_attribute = clang::attr::OpenCLKernel;
#endif

lang::AddressSpace space_of(clang::LangAS space) {
  switch (space) {
    case clang::LangAS::opencl_global:
    case clang::LangAS::opencl_global_device:
    case clang::LangAS::opencl_global_host: return lang::AddressSpace::global;
    case clang::LangAS::opencl_constant: return lang::AddressSpace::constant;
    case clang::LangAS::opencl_local: return lang::AddressSpace::local;
    case clang::LangAS::opencl_generic: return lang::AddressSpace::generic;
    default: return lang::AddressSpace::private_;
  }
}

lang::Type opaque_type(lang::BuiltinName name) {
  return {.kind = lang::TypeKind::opaque, .builtin_name = name};
}

std::optional<lang::Type> builtin_type(const clang::BuiltinType& type) {
  using Builtin = clang::BuiltinType;
  using lang::numeric_type;
  using lang::Scalar;
  switch (type.getKind()) {
    case Builtin::Void: return lang::Type{};
    case Builtin::Bool: return numeric_type(Scalar::boolean);
    case Builtin::Char_S:
    case Builtin::SChar: return numeric_type(Scalar::i8);
    case Builtin::UChar: return numeric_type(Scalar::u8);
    case Builtin::Short: return numeric_type(Scalar::i16);
    case Builtin::UShort: return numeric_type(Scalar::u16);
    case Builtin::Int: return numeric_type(Scalar::i32);
    case Builtin::UInt: return numeric_type(Scalar::u32);
    case Builtin::Long: return numeric_type(Scalar::i64);
    case Builtin::ULong: return numeric_type(Scalar::u64);
    case Builtin::Half: return numeric_type(Scalar::f16);
    case Builtin::Float: return numeric_type(Scalar::f32);
    case Builtin::Double: return numeric_type(Scalar::f64);
    case Builtin::OCLEvent: return opaque_type(lang::BuiltinName::event_t_);
    case Builtin::OCLSampler: return opaque_type(lang::BuiltinName::sampler_t_);
#define CLDELTA_IMAGE(name, kind)                                            \
  case Builtin::OCL##name##RO:                                               \
    return image_type(lang::ImageKind::kind, lang::ImageAccess::read_only);  \
  case Builtin::OCL##name##WO:                                               \
    return image_type(lang::ImageKind::kind, lang::ImageAccess::write_only); \
  case Builtin::OCL##name##RW:                                               \
    return image_type(lang::ImageKind::kind, lang::ImageAccess::read_write)
      CLDELTA_IMAGE(Image1d, image1d);
      CLDELTA_IMAGE(Image1dBuffer, image1d_buffer);
      CLDELTA_IMAGE(Image1dArray, image1d_array);
      CLDELTA_IMAGE(Image2d, image2d);
      CLDELTA_IMAGE(Image2dArray, image2d_array);
      CLDELTA_IMAGE(Image3d, image3d);
      CLDELTA_IMAGE(Image2dDepth, image2d_depth);
      CLDELTA_IMAGE(Image2dArrayDepth, image2d_array_depth);
#undef CLDELTA_IMAGE
    default: return std::nullopt;
  }
}

lang::BuiltinName scalar_name(llvm::StringRef name) {
  if (name == "size_t") return lang::BuiltinName::size_t_;
  if (name == "ptrdiff_t") return lang::BuiltinName::ptrdiff_t_;
  if (name == "intptr_t") return lang::BuiltinName::intptr_t_;
  if (name == "uintptr_t") return lang::BuiltinName::uintptr_t_;
  if (name == "cl_mem_fence_flags") return lang::BuiltinName::cl_mem_fence_flags_;
  if (name == "atomic_flag") return lang::BuiltinName::atomic_flag_;
  return lang::BuiltinName::none;
}

/// Reads an attribute from Clang's own print of it, which spares a case for each of hundreds.
lang::Attribute reread_attribute(const clang::Attr& attribute, const clang::ASTContext& context) {
  std::string printed;
  llvm::raw_string_ostream stream(printed);
  attribute.printPretty(stream, context.getPrintingPolicy());
  lang::Attribute result{.name = attribute.getSpelling()};
  llvm::StringRef text = llvm::StringRef(printed).split(result.name + "(").second;
  text = text.rsplit(")))").first;
  for (llvm::StringRef rest = text; !rest.empty(); rest = rest.split(',').second)
    if (rest.split(',').first.trim().getAsInteger(10, result.arguments.emplace_back()))
      return {.name = result.name, .text = text.str()};
  return result;
}

bool is_loop_pragma(std::string_view text) {
  return text.starts_with("unroll") || text.starts_with("nounroll") ||
         text.starts_with("clang loop");
}

lang::Storage storage_of(clang::StorageClass storage) {
  return storage == clang::SC_Static   ? lang::Storage::static_
         : storage == clang::SC_Extern ? lang::Storage::extern_
                                       : lang::Storage::automatic;
}

}  // namespace

Lowering::Lowering(clang::ASTContext& context, const Dialect& dialect,
                   std::vector<PlacedPragma> pragmas, std::vector<std::string>& unmodelled)
    : context_(context),
      dialect_(dialect),
      places_(context.getSourceManager(), context.getLangOpts()),
      pragmas_(std::move(pragmas)),
      unmodelled_(unmodelled) {}

Lowering::Nesting::Nesting(Lowering& lowering, Place place) : depth_(lowering.depth_) {
  if (++depth_ > max_tree_depth)
    throw std::runtime_error(fmt::format(
        "line {} is nested deeper than the limit of {} levels; split the expression or statement",
        lowering.places_.line(place), max_tree_depth));
}

lang::NodePtr Lowering::node(Place place, lang::Form form, lang::Type type, lang::Nodes children) {
  return lang::make_node(lang::NodeId{++last_id_}, std::move(form), std::move(type),
                         std::move(children), places_.line(place));
}

lang::NodePtr Lowering::named_node(const clang::Decl& declaration, lang::Form form, lang::Type type,
                                   lang::Nodes children) {
  return lang::make_node(id_of(declaration), std::move(form), std::move(type), std::move(children),
                         places_.line(declaration.getLocation()));
}

lang::NodeId Lowering::id_of(const clang::Decl& declaration) {
  const auto [entry, is_new] = ids_.try_emplace(declaration.getCanonicalDecl());
  if (is_new) {
    entry->second = lang::NodeId{++last_id_};
    if (const auto* record = llvm::dyn_cast<clang::RecordDecl>(&declaration))
      used_records_.push_back(record);
  }
  return entry->second;
}

void Lowering::note_unsupported(Place place, const std::string& what, lang::Type type) {
  if (unsupported_.insert(what).second)
    declarations_.push_back(node(place, lang::Unsupported{what}, std::move(type)));
}

void Lowering::note_dropped(Place place, std::string_view what) {
  unmodelled_.push_back(
      fmt::format("line {}: the reference does not model {}", places_.line(place), what));
}

lang::Type Lowering::bare_type(clang::QualType written, Place place) {
  const Nesting nesting(*this, place);
  if (const auto* array = context_.getAsConstantArrayType(written))
    return lang::array_of(type(array->getElementType(), place), array->getSize().getZExtValue());
  if (const auto* array = context_.getAsIncompleteArrayType(written))
    return lang::array_of(type(array->getElementType(), place), 0);
  if (const auto* pointer = written->getAs<clang::PointerType>())
    return lang::pointer_to(type(pointer->getPointeeType(), place));
  if (const auto* builtin = written->getAs<clang::BuiltinType>())
    if (auto known = builtin_type(*builtin)) return *known;
  if (const auto* atomic = written->getAs<clang::AtomicType>()) {
    lang::Type value = bare_type(atomic->getValueType(), place);
    value.is_atomic = true;
    if (value.is_scalar()) return value;
  }
  if (const auto* vector = written->getAs<clang::ExtVectorType>()) {
    const unsigned lanes = vector->getNumElements();
    const lang::Type lane = bare_type(vector->getElementType(), place);
    if (lane.is_scalar() && ((lanes >= 2 && lanes <= 4) || lanes == 8 || lanes == 16))
      return lang::numeric_type(lane.scalar, lanes);
  }
  if (const auto* tag = written->getAsTagDecl()) {
    const bool is_ours = places_.in_source(tag->getLocation());
    if (const auto* enumeration = llvm::dyn_cast<clang::EnumDecl>(tag)) {
      if (enumeration->isComplete()) {
        lang::Type integer = bare_type(enumeration->getIntegerType(), place);
        if (is_ours) integer.alias = id_of(*tag);
        return integer;
      }
    } else if (is_ours) {
      return lang::record_type(id_of(*tag));
    }
  }
  const std::string what = "the type " + written.getUnqualifiedType().getAsString();
  if (!written->isOpenCLSpecificType() && !written->isBlockPointerType() && !dialect_.is_cxx &&
      !unsupported_.contains(what))
    note_dropped(place, what + ", which is not OpenCL C");
  const lang::Type unknown = opaque_type(lang::BuiltinName::other_opaque);
  note_unsupported(place, what, unknown);
  return unknown;
}

lang::Type Lowering::type(clang::QualType written, Place place) {
  lang::Type result = bare_type(written, place);
  if (clang::isTargetAddressSpace(written.getAddressSpace()))
    note_unsupported(place, "a numbered address space");
  if (!result.is_array()) {
    result.space = space_of(written.getAddressSpace());
    result.is_const = written.isConstQualified();
    result.is_volatile = written.isVolatileQualified();
    result.is_restrict = written.isRestrictQualified();
  }
  bool has_alias = false;
  for (const auto* alias = written->getAs<clang::TypedefType>(); alias;
       alias = alias->desugar()->getAs<clang::TypedefType>()) {
    const clang::TypedefNameDecl& declaration = *alias->getDecl();
    if (!places_.in_source(declaration.getLocation())) {
      if (result.is_scalar()) result.builtin_name = scalar_name(declaration.getName());
      break;
    }
    if (!std::exchange(has_alias, true)) result.alias = id_of(declaration);
    if (!result.alignment) result.alignment = declaration.getMaxAlignment() / 8;
  }
  return result;
}

lang::Attributes Lowering::attributes(const clang::Decl& declaration) {
  lang::Attributes result;
  for (const clang::Attr* attribute : declaration.attrs()) {
    const Place place = declaration.getLocation();
    lang::Attribute lowered;
    switch (attribute->getKind()) {
      case kernel_attribute:
      case clang::attr::OpenCLAccess:
      case clang::attr::Mode: continue;  // Each is in the function's form, or in the type.
      case clang::attr::MaxFieldAlignment: note_unsupported(place, "#pragma pack"); continue;
      case clang::attr::AsmLabel: note_unsupported(place, "an asm label"); continue;
      case clang::attr::Alias:
      case clang::attr::Cleanup:
      case clang::attr::TransparentUnion:
        note_unsupported(place, fmt::format("the attribute {}", attribute->getSpelling()));
        continue;
      case clang::attr::Aligned: lowered = {"aligned", {declaration.getMaxAlignment() / 8}}; break;
      case clang::attr::VecTypeHint: {
        const clang::QualType hint = llvm::cast<clang::VecTypeHintAttr>(attribute)->getTypeHint();
        lowered = {.name = "vec_type_hint",
                   .text = lang::print({}, bare_type(hint.getCanonicalType(), place))};
        break;
      }
      default:
        if (attribute->isImplicit() || attribute->isKeywordAttribute()) continue;
        lowered = reread_attribute(*attribute, context_);
    }
    const auto same_name = [&](const lang::Attribute& other) { return other.name == lowered.name; };
    if (llvm::none_of(result, same_name)) result.push_back(std::move(lowered));
  }
  return result;
}

lang::NodePtr Lowering::variable(const clang::VarDecl& declaration) {
  lang::Nodes children;
  if (declaration.hasInit()) children.push_back(initializer(*declaration.getInit()));
  if (declaration.hasInit() && declaration.getType()->isSamplerT())
    samplers_.emplace(declaration.getInit()->IgnoreImpCasts(), &declaration);
  return named_node(
      declaration,
      lang::Variable{declaration.getName().str(), storage_of(declaration.getStorageClass()),
                     attributes(declaration)},
      type(declaration.getType(), declaration.getLocation()), std::move(children));
}

void Lowering::declare_record(const clang::RecordDecl& record) {
  if (!declared_.insert(record.getCanonicalDecl()).second) return;
  const Nesting nesting(*this, record.getLocation());
  lang::Nodes fields;
  for (const clang::Decl* member : record.decls()) {
    if (const auto* field = llvm::dyn_cast<clang::FieldDecl>(member))
      fields.push_back(named_node(*field, lang::Field{field->getName().str(), attributes(*field)},
                                  type(field->getType(), field->getLocation())));
    else if (!dialect_.is_cxx)
      declare(*member);
  }
  declarations_.push_back(
      named_node(record, lang::Record{record.getName().str(), record.isUnion(), attributes(record)},
                 lang::record_type(id_of(record)), std::move(fields)));
}

void Lowering::declare_enum(const clang::EnumDecl& enumeration) {
  const Place place = enumeration.getLocation();
  if (enumeration.hasAttr<clang::PackedAttr>() || enumeration.isFixed())
    note_unsupported(place, "an enum of a chosen size");
  if (enumeration.hasAttrs()) note_dropped(place, "the attributes of an enum");
  lang::Nodes enumerators;
  for (const clang::EnumConstantDecl* constant : enumeration.enumerators())
    enumerators.push_back(
        named_node(*constant,
                   lang::Enumerator{constant->getName().str(),
                                    constant->getInitVal().extOrTrunc(64).getZExtValue()},
                   type(constant->getType(), place)));
  declarations_.push_back(named_node(enumeration, lang::Enum{enumeration.getName().str()},
                                     type(enumeration.getIntegerType(), place),
                                     std::move(enumerators)));
}

void Lowering::declare_function(const clang::FunctionDecl& function) {
  const bool is_defined_here = function.doesThisDeclarationHaveABody();
  if (!is_defined_here && (function.isDefined() || !function.isFirstDecl())) return;
  if (dialect_.is_cxx && !function.hasAttr<KernelAttribute>()) return;
  const Place place = function.getLocation();
  if (function.isNoReturn()) note_dropped(place, "that a function does not return");
  for (const clang::Decl* local : function.decls())
    if (!llvm::isa<clang::VarDecl>(local) && !dialect_.is_cxx) declare(*local);

  lang::Nodes children;
  for (const clang::ParmVarDecl* parameter : function.parameters()) {
    lang::Parameter form{.name = parameter->getName().str(), .attributes = attributes(*parameter)};
    if (const clang::QualType written = parameter->getOriginalType(); written->isArrayType()) {
      form.array_length = bare_type(written, place).length;
      using Modifier = decltype(context_.getAsArrayType(written)->getSizeModifier());
      if (context_.getAsArrayType(written)->getSizeModifier() == Modifier::Static)
        note_dropped(place, "`static` in a parameter's array");
    }
    children.push_back(named_node(*parameter, std::move(form), type(parameter->getType(), place)));
  }
  if (dialect_.is_cxx)
    children.push_back(
        node(place, lang::Block{}, {}, {node(place, lang::Unsupported{"C++ for OpenCL"})}));
  else
    children.push_back(is_defined_here ? block(*function.getBody()) : node(place, lang::Empty{}));
  take_pragmas(function.getEndLoc(), function.getEndLoc());

  lang::Function form{.name = function.getName().str(),
                      .is_kernel = function.hasAttr<KernelAttribute>(),
                      .is_inline = function.isInlineSpecified(),
                      .storage = storage_of(function.getFirstDecl()->getStorageClass()),
                      .attributes = attributes(function)};
  // A prototype without `inline` makes the definition external, and prototypes are not kept.
  if (form.is_inline && is_defined_here && form.storage != lang::Storage::static_ &&
      function.isInlineDefinitionExternallyVisible())
    form.storage = lang::Storage::extern_;
  declarations_.push_back(named_node(function, std::move(form),
                                     lang::unqualified(type(function.getReturnType(), place)),
                                     std::move(children)));
}

void Lowering::declare(const clang::Decl& declaration) {
  const Place place = declaration.getLocation();
  if (const auto* record = llvm::dyn_cast<clang::RecordDecl>(&declaration)) {
    if (record->isThisDeclarationADefinition()) declare_record(*record);
  } else if (declaration.isImplicit()) {
    return;
  } else if (const auto* enumeration = llvm::dyn_cast<clang::EnumDecl>(&declaration)) {
    if (enumeration->isThisDeclarationADefinition()) declare_enum(*enumeration);
  } else if (const auto* alias = llvm::dyn_cast<clang::TypedefNameDecl>(&declaration)) {
    if (!declared_.insert(alias->getCanonicalDecl()).second) return;
    declarations_.push_back(named_node(*alias,
                                       lang::Typedef{alias->getName().str(), attributes(*alias)},
                                       type(alias->getUnderlyingType(), place)));
  } else if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration)) {
    declare_function(*function);
  } else if (const auto* object = llvm::dyn_cast<clang::VarDecl>(&declaration)) {
    // It stands where it is first declared, so that every use comes after it.
    const clang::VarDecl* definition = object->getDefinition();
    if (object->isFirstDecl() && !dialect_.is_cxx)
      declarations_.push_back(variable(definition ? *definition : *object));
  } else if (llvm::isa<clang::FileScopeAsmDecl>(declaration)) {
    note_unsupported(place, "inline assembly");
  }
}

lang::Nodes Lowering::take_pragmas(Place before, Place wanted_from) {
  lang::Nodes taken;
  for (; next_pragma_ < pragmas_.size(); ++next_pragma_) {
    const auto& [place, text] = pragmas_[next_pragma_];
    if (before.isValid() && places_.offset(place) >= places_.offset(before)) break;
    if (text.starts_with("OPENCL EXTENSION"))
      declarations_.push_back(node(place, lang::Pragma{text}));
    else if (!text.empty() && text != "once" && !is_loop_pragma(text) &&
             (wanted_from.isInvalid() || places_.offset(place) >= places_.offset(wanted_from)))
      (wanted_from.isValid() ? taken : declarations_).push_back(node(place, lang::Pragma{text}));
  }
  return taken;
}

lang::Program Lowering::program() {
  for (const clang::Decl* declaration : context_.getTranslationUnitDecl()->decls()) {
    if (declaration->isImplicit() || !places_.in_source(declaration->getLocation())) continue;
    take_pragmas(declaration->getBeginLoc(), {});
    declare(*declaration);
  }
  take_pragmas({}, {});
  // Those that are never defined, or only in a prototype. Declaring one may use more.
  for (std::size_t i = 0; i < used_records_.size(); ++i) {
    const clang::RecordDecl* definition = used_records_[i]->getDefinition();
    declare_record(definition ? *definition : *used_records_[i]);
  }
  return {std::move(declarations_), dialect_.address_bits};
}

lang::Program lower(clang::ASTContext& context, const Dialect& dialect,
                    std::vector<PlacedPragma> pragmas, std::vector<std::string>& unmodelled) {
  return Lowering(context, dialect, std::move(pragmas), unmodelled).program();
}

}  // namespace cldelta::frontend
