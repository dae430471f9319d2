// The library's values as Python's, and back. All of this needs the GIL.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <memory>
#include <string_view>
#include <vector>

#include "tiecast/base/lists.hpp"
#include "tiecast/base/message.hpp"

namespace tiecast::python {

namespace nb = nanobind;

template <class T>
using ArrayOf = nb::ndarray<const T, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

/// Of a str or of bytes. Valid as long as `value` is.
std::string_view text_in(nb::handle value);
nb::bytes as_bytes(std::string_view bytes);
/// Bytes that are not UTF-8, as in a file's name, are spelled out.
nb::object to_python(std::string_view text);
/// With options as keywords, and commands as functions.
nb::object spelled(const Message& message);

template <class Items, class Convert = decltype(&to_python)>
nb::list list_of(const Items& items, Convert convert = &to_python) {
  nb::list list;
  for (std::size_t i = 0; i < items.size(); ++i) list.append(convert(items[i]));
  return list;
}

/// A NumPy array that takes over the memory.
template <class T>
nb::object to_array(std::vector<T> items) {
  auto owned = std::make_unique<std::vector<T>>(std::move(items));
  const nb::capsule owner(owned.get(),
                          [](void* held) noexcept { delete static_cast<std::vector<T>*>(held); });
  std::vector<T>& kept = *owned.release();
  return nb::ndarray<nb::numpy, T>(kept.data(), {kept.size()}, owner).cast();
}

template <class T>
nb::object to_array(const SharedArray<T>& items) {
  return to_array(std::vector<T>(items.begin(), items.end()));
}

}  // namespace tiecast::python
