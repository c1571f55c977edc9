// The extension module. Each part of the engine binds itself in a file beside this one.
#include "prover/bindings/module.hpp"

NB_MODULE(_prover, module) {
  hammer::bind_base(module);
  hammer::bind_reading(module);
  hammer::bind_clausifying(module);
  hammer::bind_premises(module);
  hammer::bind_guidance(module);
  hammer::bind_watchlists(module);
  hammer::bind_search(module);
}
