#pragma once

#include "dataset/files/files.h"

#include <unordered_map>
#include <vector>

namespace chainlook::model {

/// BERT's uncased WordPiece tokenizer.
class WordPiece {
public:
    /// A `vocab.txt`: one piece a line.
    explicit WordPiece(const fs::path& vocabulary);

    /// With [CLS] before and [SEP] after.
    [[nodiscard]] std::vector<int64_t> encode(const std::string& text) const;
    /// As one phrase, closed by a full stop.
    [[nodiscard]] std::vector<int64_t> encodeCaption(std::string caption) const;

private:
    void addWord(const std::string& word, std::vector<int64_t>& ids) const;

    std::unordered_map<std::string, int64_t> m_ids;
};

} // namespace chainlook::model
