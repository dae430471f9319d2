#include "python/bindings/values.hpp"

#include <algorithm>

#include "tiecast/base/text.hpp"

namespace tiecast::python {

std::string_view text_in(nb::handle value) {
  if (nb::isinstance<nb::bytes>(value)) {
    const auto bytes = nb::borrow<nb::bytes>(value);
    return {bytes.c_str(), bytes.size()};
  }
  Py_ssize_t size = 0;
  const char* text = PyUnicode_AsUTF8AndSize(value.ptr(), &size);
  if (text == nullptr) throw nb::python_error();
  return {text, static_cast<std::size_t>(size)};
}

nb::bytes as_bytes(std::string_view bytes) {
  return nb::bytes(bytes.data(), bytes.size());
}

nb::object to_python(std::string_view text) {
  PyObject* const decoded =
      PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "backslashreplace");
  if (decoded == nullptr) throw nb::python_error();
  return nb::steal(decoded);
}

nb::object spelled(const Message& message) {
  return to_python(message.spelled([](const InterfaceName& named) {
    if (named.kind == InterfaceName::Kind::command) return named.name + "()";
    std::string keyword = named.name + (named.name == "with" ? "_=" : "=");
    std::ranges::replace(keyword, '-', '_');
    if (named.value.empty() || parse_number(named.value)) return keyword + named.value;
    const char quote = named.value.find('"') == std::string::npos ? '"' : '\'';
    return keyword + quote + named.value + quote;
  }));
}

}  // namespace tiecast::python
