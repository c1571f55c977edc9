// The extension module. Each part of the engine binds itself in a file beside this one.
#include "prover/bindings/module.hpp"

NB_MODULE(_prover, module) {
  // Caches and stopped searches outlive the interpreter on purpose. The report would land in logs.
  nanobind::set_leak_warnings(false);
  hammer::bindings::bind_base(module);
  hammer::bindings::bind_reading(module);
  hammer::bindings::bind_clausifying(module);
  hammer::bindings::bind_translation(module);
  hammer::bindings::bind_premises(module);
  hammer::bindings::bind_guidance(module);
  hammer::bindings::bind_watchlists(module);
  hammer::bindings::bind_rules(module);
  hammer::bindings::bind_search(module);
  hammer::bindings::bind_finite(module);
  hammer::bindings::bind_encodings(module);
}
