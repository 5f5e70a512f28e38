#include "model/checkpoints/torch_file.h"

#include "model/checkpoints/pickle.h"

#include <caffe2/serialize/inline_container.h>

namespace chainlook::model {

namespace {

using Kind = Pickle::Kind;
using Node = Pickle::Node;

constexpr size_t largestPickle = 64 * megabyte;

class Reader {
public:
    explicit Reader(const fs::path& path)
        : m_size(fs::file_size(path)), m_zip(path.string()), m_pickle(pickleBytes()) {}

    NamedTensors tensors() {
        auto entries = m_pickle.entries(m_pickle.root());
        if (const auto model = std::ranges::find(entries, "model", &decltype(entries)::value_type::first);
            model != entries.end()) {
            entries = m_pickle.entries(*model->second);
        }
        NamedTensors found;
        for (const auto& [name, node] : entries) {
            if (node->kind == Kind::Call &&
                m_pickle.part(*node, 0, Kind::Name).text == "torch._utils._rebuild_tensor_v2") {
                found[name.substr(name.starts_with("module.") ? 7 : 0)] =
                    tensorOf(name, m_pickle.part(*node, 1, Kind::List));
            }
        }
        return found;
    }

private:
    /// PyTorch never compresses, so an entry larger than the file is a bomb.
    Tensor record(const std::string& name, size_t limit) {
        const size_t size = m_zip.getRecordSize(name);
        if (size > limit) {
            throw std::invalid_argument("its entry " + name + " is too large");
        }
        Tensor bytes = torch::empty({static_cast<int64_t>(size)}, torch::kUInt8);
        if (size > 0) {
            m_zip.getRecord(name, bytes.data_ptr(), size);
        }
        m_size -= size;
        return bytes;
    }

    std::string pickleBytes() {
        const Tensor bytes = record("data.pkl", std::min(largestPickle, m_size));
        return {static_cast<const char*>(bytes.const_data_ptr()), bytes.nbytes()};
    }

    [[nodiscard]] std::vector<int64_t> integers(const Node& list) const {
        std::vector<int64_t> values(list.parts.size());
        for (size_t i = 0; i < values.size(); ++i) {
            values[i] = m_pickle.part(list, i, Kind::Integer).integer;
        }
        return values;
    }

    /// The arguments are the storage, the offset into it, the shape and the strides.
    Tensor tensorOf(const std::string& name, const Node& arguments) {
        static const std::map<std::string, torch::Dtype> types{
            {"torch.FloatStorage", torch::kFloat32},     {"torch.HalfStorage", torch::kFloat16},
            {"torch.BFloat16Storage", torch::kBFloat16}, {"torch.DoubleStorage", torch::kFloat64},
            {"torch.LongStorage", torch::kInt64},        {"torch.IntStorage", torch::kInt32},
            {"torch.BoolStorage", torch::kUInt8},        {"torch.ByteStorage", torch::kUInt8}};
        const Node& storage = m_pickle.part(m_pickle.part(arguments, 0, Kind::Stored), 0, Kind::List);
        const auto type = types.find(m_pickle.part(storage, 1, Kind::Name).text);
        if (type == types.end()) {
            throw std::invalid_argument("tensor " + name + " has an unsupported type");
        }
        const std::string& key = m_pickle.part(storage, 2, Kind::Text).text;
        if (!m_storages.contains(key)) {
            m_storages[key] = record("data/" + key, m_size);
        }
        try {
            return m_storages[key]
                .view(type->second)
                .as_strided(integers(m_pickle.part(arguments, 2, Kind::List)),
                            integers(m_pickle.part(arguments, 3, Kind::List)),
                            m_pickle.part(arguments, 1, Kind::Integer).integer);
        } catch (const c10::Error&) {
            throw std::invalid_argument("tensor " + name + " reaches outside its storage");
        }
    }

    size_t m_size; ///< What is left of the file's size.
    caffe2::serialize::PyTorchStreamReader m_zip;
    Pickle m_pickle;
    std::map<std::string, Tensor> m_storages;
};

} // namespace

NamedTensors readTorchFile(const fs::path& path) {
    try {
        return Reader(path).tensors();
    } catch (const std::invalid_argument& error) {
        throw FileError(path, std::string("cannot use this checkpoint: ") + error.what());
    } catch (const c10::Error&) {
        throw FileError(path, "not a whole PyTorch checkpoint");
    }
}

} // namespace chainlook::model
