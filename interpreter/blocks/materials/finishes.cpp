#include "interpreter/blocks/materials.h"
#include "interpreter/blocks/materials/layer_parts.h"
#include "material/principled.h"

namespace sdl {
namespace {

/// For the terms that POV-Ray leaves out unless they are positive.
float read_amount(Reader& in) { return std::max(static_cast<float>(in.read_float()), 0.0F); }

void read_reflection(Reader& in, Reflection& reflection) {
  static const Items<Reflection> items{
      {Keyword::fresnel, [](Reader& in, Reflection& r) { r.fresnel = in.read_switch(); }},
      {Keyword::falloff, [](Reader& in, Reflection& r) { r.falloff = in.read_float(); }},
      {Keyword::exponent, [](Reader& in, Reflection& r) { r.exponent = in.read_float(); }},
      {Keyword::metallic, [](Reader& in, Reflection& r) { r.metallic = in.accept_float().value_or(1); }},
      {Keyword::fuzz, [](Reader& in, Reflection& r) { r.fuzz = saturate(in.read_float()); }},
  };
  reflection.has_one_color = true;
  if (in.peek().kind != TokenKind::LeftBrace) {
    reflection.min = reflection.max = in.read_color().rgb;
    reflection.falloff = 1;
    return;
  }
  Block block(in, Keyword::reflection);
  reflection.min = reflection.max = in.read_color().rgb;
  in.skip_comma();
  reflection.has_one_color = !in.at_numbers();
  if (!reflection.has_one_color) reflection.max = in.read_color().rgb;
  // A lone colour is the greatest only where `fresnel` is written beside it.
  bool has_fresnel = false;
  do {
    has_fresnel = has_fresnel || in.peek_keyword() == Keyword::fresnel;
  } while (block.read_item(items.into(reflection)) || in.accept(TokenKind::Comma));
  block.close(items.into(reflection));
  if (has_fresnel && reflection.fresnel && reflection.has_one_color) reflection.min = Rgb(0);
}

void read_irid(Reader& in, Iridescence& irid) {
  static const Items<Iridescence> items{
      {Keyword::thickness, [](Reader& in, Iridescence& i) { i.thickness = in.read_float(); }},
      {Keyword::turbulence, [](Reader& in, Iridescence& i) { i.turbulence = in.read_vector().x; }},
  };
  Block block(in, Keyword::irid);
  irid.amount = read_amount(in);
  block.read_to_end(items.into(irid));
}

void read_subsurface(Reader& in, Finish& finish) {
  static const Items<Finish> items{
      {Keyword::translucency, [](Reader& in, Finish& f) { f.translucency = in.read_color().rgb; }},
  };
  finish.subsurface = true;
  Block(in, Keyword::subsurface).read_to_end(items.into(finish));
}

void read_roughness(Reader& in, Finish& finish) {
  const Location at = in.last_location();
  finish.roughness = in.read_float();
  if (finish.roughness != 0) return;
  in.warn(at, "a roughness of 0 spreads the highlight over the whole surface");
  finish.roughness = std::numeric_limits<float>::infinity();
}

Pigment read_principled_amount(Reader& in) {
  if (in.accept(Keyword::pigment)) return read_pigment(in);
  const Location at = in.location();
  const double amount = in.read_float();
  if (amount != saturate(amount)) in.warn(at, "an amount in 'principled' is held between 0 and 1");
  return {{Rgb(static_cast<float>(amount))}};
}

void read_principled(Reader& in, Finish& finish) {
  static const Items<Principled> items{
      {Keyword::metallic, [](Reader& in, Principled& p) { p.metallic = read_principled_amount(in); }},
      {Keyword::roughness, [](Reader& in, Principled& p) { p.roughness = read_principled_amount(in); }},
      {Keyword::transmission, [](Reader& in, Principled& p) { p.transmission = read_principled_amount(in); }},
      {Keyword::coat, [](Reader& in, Principled& p) { p.coat = read_principled_amount(in); }},
  };
  Principled principled = finish.principled != nullptr ? *finish.principled : Principled{};
  Block(in, Keyword::principled).read_to_end(items.into(principled));
  finish = *make_principled(in.arena(), principled, finish);
}

void read_fresnel(Reader& in, Finish& finish) {
  finish.fresnel = static_cast<float>(saturate(in.accept_float().value_or(1)));
  finish.reflection.fresnel = finish.fresnel != 0;
}

/// The items that need to know nothing of the others.
const Items<Finish>& simple_items() {
  static const Items<Finish> items{
      {Keyword::ambient, [](Reader& in, Finish& f) { f.ambient = in.read_color().rgb; }},
      {Keyword::emission, [](Reader& in, Finish& f) { f.emission = in.read_color().rgb; }},
      {Keyword::brilliance, [](Reader& in, Finish& f) { f.brilliance = in.read_float(); }},
      {Keyword::phong_size, [](Reader& in, Finish& f) { f.phong_size = in.read_float(); }},
      {Keyword::roughness, read_roughness},
      {Keyword::metallic,
       [](Reader& in, Finish& f) { f.metallic = std::max(in.accept_float().value_or(1), 0.0); }},
      {Keyword::crand, [](Reader& in, Finish& f) { f.crand = in.read_float(); }},
      {Keyword::conserve_energy, [](Reader& in, Finish& f) { f.conserve_energy = in.read_switch(); }},
      {Keyword::fresnel, read_fresnel},                                                     // 3.8
      {Keyword::use_alpha, [](Reader& in, Finish& f) { f.use_alpha = in.read_switch(); }},  // 3.8
      {Keyword::reflection, [](Reader& in, Finish& f) { read_reflection(in, f.reflection); }},
      {Keyword::reflection_exponent, [](Reader& in, Finish& f) { f.reflection.exponent = in.read_float(); }},
      {Keyword::irid, [](Reader& in, Finish& f) { read_irid(in, f.irid); }},
      {Keyword::subsurface, read_subsurface},
      {Keyword::principled, read_principled},
      {Keyword::ior, [](Reader& in, Finish& f) { f.ior = in.read_float(); }},
      {Keyword::caustics, [](Reader& in, Finish& f) { f.caustics = in.read_float(); }},
      {Keyword::refraction, [](Reader& in, Finish& f) { f.refraction = in.read_float(); }},
  };
  return items;
}

}  // namespace

const Items<FinishBody>& FinishBody::items() {
  static const Items<FinishBody> items{
      {Keyword::diffuse,
       [](Reader& in, FinishBody& f) {
         f.diffuse_is_albedo_ = in.accept(Keyword::albedo);
         f.draft_.diffuse = f.draft_.diffuse_albedo = read_amount(in);
         in.skip_comma();
         f.draft_.diffuse_back = in.accept_float().value_or(0);
       }},
      {Keyword::phong,
       [](Reader& in, FinishBody& f) {
         f.phong_is_albedo_ = in.accept(Keyword::albedo);
         f.draft_.phong = in.read_float();
       }},
      {Keyword::specular,
       [](Reader& in, FinishBody& f) {
         f.specular_is_albedo_ = in.accept(Keyword::albedo);
         f.draft_.specular = in.read_float();
       }},
  };
  return items;
}

bool FinishBody::read(Reader& in, Keyword keyword) {
  if (keyword != Keyword::none) {
    return items().into(*this).read(in, keyword) || simple_items().into(draft_).read(in, keyword);
  }
  const auto declared = in.accept_declared<const Finish*>();
  if (declared) *this = FinishBody(*declared);
  return declared != nullptr;
}

void FinishBody::list(std::vector<Keyword>& keywords) {
  items().list(keywords);
  simple_items().list(keywords);
}

const Finish* FinishBody::finish(Reader& in, Location) {
  if (draft_.principled != nullptr) return make_principled(in.arena(), *draft_.principled, draft_);
  draft_.is_default = false;
  Reflection& reflection = draft_.reflection;
  if (draft_.fresnel != 0 && reflection.fresnel && reflection.has_one_color) reflection.min = Rgb(0);
  if (diffuse_is_albedo_) {
    draft_.diffuse *= (draft_.brilliance + 1) / 2;
    draft_.diffuse_back *= (draft_.brilliance + 1) / 2;
  }
  if (phong_is_albedo_) draft_.phong *= (draft_.phong_size + 1) / 2;
  if (specular_is_albedo_) {
    const float exponent = 1 / draft_.roughness;
    draft_.specular *= (exponent + 2) / (4 * (2 - std::exp2(-exponent / 2)));
  }
  return in.arena().intern(draft_);
}

}  // namespace sdl
