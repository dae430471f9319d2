#include "python/bindings/encoder.hpp"

#include "python/bindings/values.hpp"

namespace tiecast::python {

Encoder python_encoder(nb::handle adapter, Caller& caller) {
  return [adapter, &caller](const std::vector<std::string>& texts, bool papers) {
    TextVectors vectors;
    caller.in_python([&] {
      const auto rows =
          nb::cast<nb::ndarray<const float, nb::ndim<2>, nb::c_contig, nb::device::cpu>>(
              adapter(list_of(texts), papers));
      vectors = {rows.shape(1), std::vector<float>(rows.data(), rows.data() + rows.size())};
    });
    return vectors;
  };
}

}  // namespace tiecast::python
