#include "model/checkpoints/tensor_names.h"

#include <array>
#include <regex>

namespace chainlook::model {

namespace {

/// The start of one of our names, and what it is in each naming.
struct Rule {
    std::regex own;
    std::string original;
    std::string huggingFace;

    Rule(const std::string& pattern, std::string inOriginal, std::string inHuggingFace)
        : own('^' + pattern), original(std::move(inOriginal)), huggingFace(std::move(inHuggingFace)) {}
};

/// The first rule that fits takes the start of the name off, and the search begins anew on the rest.
const std::vector<Rule>& rules() {
    static const std::vector<Rule> all{
        {R"(swin\.patches\.)", "backbone.0.patch_embed.proj.", "SWIN.embeddings.patch_embeddings.projection."},
        {R"(swin\.patchNorm\.)", "backbone.0.patch_embed.norm.", "SWIN.embeddings.norm."},
        {R"(swin\.merge(\d)\.)", "backbone.0.layers.$1.downsample.reduction.",
         "SWIN.encoder.layers.$1.downsample.reduction."},
        {R"(swin\.mergeNorm(\d)\.)", "backbone.0.layers.$1.downsample.norm.",
         "SWIN.encoder.layers.$1.downsample.norm."},
        {R"(swin\.norm1\.)", "backbone.0.norm1.", "SWIN.hidden_states_norms.stage2."},
        {R"(swin\.norm2\.)", "backbone.0.norm2.", "SWIN.hidden_states_norms.stage3."},
        {R"(swin\.norm3\.)", "backbone.0.norm3.", "SWIN.hidden_states_norms.stage4."},
        {R"(swin\.stage(\d)block(\d+)\.(query|key|value)\.)", "backbone.0.layers.$1.blocks.$2.attn.qkv.",
         "SWIN.encoder.layers.$1.blocks.$2.attention.self.$3."},
        {R"(swin\.stage(\d)block(\d+)\.out\.)", "backbone.0.layers.$1.blocks.$2.attn.proj.",
         "SWIN.encoder.layers.$1.blocks.$2.attention.output.dense."},
        {R"(swin\.stage(\d)block(\d+)\.)", "backbone.0.layers.$1.blocks.$2.", "SWIN.encoder.layers.$1.blocks.$2."},
        {R"(attentionNorm\.)", "norm1.", "layernorm_before."},
        {R"(mlpNorm\.)", "norm2.", "layernorm_after."},
        {R"(positionBias)", "attn.relative_position_bias_table", "attention.self.relative_position_bias_table"},
        {R"(mlp\.first\.)", "mlp.fc1.", "intermediate.dense."},
        {R"(mlp\.second\.)", "mlp.fc2.", "output.dense."},

        {R"(bert\.words)", "BERT.embeddings.word_embeddings.weight", ""},
        {R"(bert\.positions)", "BERT.embeddings.position_embeddings.weight", ""},
        {R"(bert\.segments)", "BERT.embeddings.token_type_embeddings.weight", ""},
        {R"(bert\.norm\.)", "BERT.embeddings.LayerNorm.", ""},
        {R"(bert\.attention(\d+)\.(query|key|value)\.)", "BERT.encoder.layer.$1.attention.self.$2.", ""},
        {R"(bert\.attention(\d+)\.out\.)", "BERT.encoder.layer.$1.attention.output.dense.", ""},
        {R"(bert\.attention(\d+)\.norm\.)", "BERT.encoder.layer.$1.attention.output.LayerNorm.", ""},
        {R"(bert\.feedForward(\d+)\.mlp\.first\.)", "BERT.encoder.layer.$1.intermediate.dense.", ""},
        {R"(bert\.feedForward(\d+)\.mlp\.second\.)", "BERT.encoder.layer.$1.output.dense.", ""},
        {R"(bert\.feedForward(\d+)\.norm\.)", "BERT.encoder.layer.$1.output.LayerNorm.", ""},

        {R"(text\.)", "feat_map.", "model.text_projection."},
        {R"(exemplar\.)", "feature_map_proj.", ""},
        {R"(level(\d)\.conv\.)", "input_proj.$1.0.", "model.input_proj_vision.$1.0."},
        {R"(level(\d)\.)", "input_proj.$1.1.", "model.input_proj_vision.$1.1."},
        {R"(levels)", "transformer.level_embed", "model.level_embed"},

        {R"(enhancer(\d+)\.fusionPrompts)", "transformer.encoder.learnable_bi_prompts.$1", ""},
        {R"(enhancer(\d+)\.textPrompts)", "transformer.encoder.learnable_text_prompts.$1", ""},
        {R"(enhancer(\d+)\.fusion\.(?=image|text))", "transformer.encoder.fusion_layers.$1.",
         "model.encoder.layers.$1.fusion_layer."},
        {R"(enhancer(\d+)\.(?=text))", "transformer.encoder.text_layers.$1.",
         "model.encoder.layers.$1.text_enhancer_layer."},
        {R"(enhancer(\d+)\.(imageValue\.|imageAttention\.(?!norm)))", "transformer.encoder.layers.$1.self_attn.",
         "model.encoder.layers.$1.deformable_layer.self_attn."},
        {R"(enhancer(\d+)\.)", "transformer.encoder.layers.$1.", "model.encoder.layers.$1.deformable_layer."},
        {R"(imageAttention\.norm\.)", "norm1.", "self_attn_layer_norm."},
        {R"(imageFeedForward\.norm\.)", "norm2.", "final_layer_norm."},
        {R"(textAttention\.norm\.)", "norm1.", "layer_norm_before."},
        {R"(textFeedForward\.norm\.)", "norm2.", "layer_norm_after."},
        {R"(textAttention\.)", "self_attn.", ""},
        {R"(\w*[fF]eedForward\.mlp\.first\.)", "linear1.", "fc1."},
        {R"(\w*[fF]eedForward\.mlp\.second\.)", "linear2.", "fc2."},

        {R"(decoder\.proposal\.)", "transformer.enc_output.", "model.enc_output."},
        {R"(decoder\.proposalNorm\.)", "transformer.enc_output_norm.", "model.enc_output_norm."},
        {R"(decoder\.proposalBox\.)", "transformer.enc_out_bbox_embed.", "model.encoder_output_bbox_embed."},
        {R"(decoder\.content)", "transformer.tgt_embed.weight", "model.query_position_embeddings.weight"},
        {R"(decoder\.position\.)", "transformer.decoder.ref_point_head.", "model.decoder.reference_points_head."},
        {R"(decoder\.norm\.)", "transformer.decoder.norm.", "model.decoder.layer_norm."},
        {R"(decoder\.box\.)", "BOX.", ""},
        {R"(decoder\.layer(\d+)\.selfAttention\.norm\.)", "transformer.decoder.layers.$1.norm2.",
         "model.decoder.layers.$1.self_attn_layer_norm."},
        {R"(decoder\.layer(\d+)\.textAttention\.norm\.)", "transformer.decoder.layers.$1.catext_norm.",
         "model.decoder.layers.$1.encoder_attn_text_layer_norm."},
        {R"(decoder\.layer(\d+)\.imageAttention\.norm\.)", "transformer.decoder.layers.$1.norm1.",
         "model.decoder.layers.$1.encoder_attn_layer_norm."},
        {R"(decoder\.layer(\d+)\.feedForward\.norm\.)", "transformer.decoder.layers.$1.norm3.",
         "model.decoder.layers.$1.final_layer_norm."},
        {R"(decoder\.layer(\d+)\.selfAttention\.)", "transformer.decoder.layers.$1.self_attn.",
         "model.decoder.layers.$1.self_attn."},
        {R"(decoder\.layer(\d+)\.textAttention\.)", "transformer.decoder.layers.$1.ca_text.",
         "model.decoder.layers.$1.encoder_attn_text."},
        {R"(decoder\.layer(\d+)\.image(Value|Attention)\.)", "transformer.decoder.layers.$1.cross_attn.",
         "model.decoder.layers.$1.encoder_attn."},
        {R"(decoder\.layer(\d+)\.)", "transformer.decoder.layers.$1.", "model.decoder.layers.$1."},
        {R"((hidden\.)?first\.)", "layers.0.", ""},
        {R"((hidden\.)?second\.)", "layers.1.", ""},
        {R"(last\.)", "layers.2.", ""},
        {R"((query|key|value)\.)", "in_proj_", "$1."},
        {R"(offsets\.)", "sampling_offsets.", ""},
        {R"(weights\.)", "attention_weights.", ""}};
    return all;
}

std::string replaced(const std::string& text, const std::string& pattern, const std::string& with) {
    return std::regex_replace(text, std::regex(pattern), with);
}

/// The two sides of a fusion differ only in a letter or a word.
std::string fusionName(const std::smatch& parts, Naming naming) {
    const bool original = naming == Naming::Original;
    const std::string side =
        std::to_array<const char*>({"text", "vision", "l", "v"}).at((original ? 2 : 0) + (parts[1] == "image" ? 1 : 0));
    if (parts[2] == "gain") {
        return original ? "gamma_" + side : side + "_param";
    }
    if (parts[2] == "norm") {
        return "layer_norm_" + side;
    }
    const std::string role = parts[2] == "value" ? "values_" : (parts[2] == "out" ? "out_" : "");
    return "attn." + role + side + "_proj";
}

} // namespace

Source sourceOf(const std::string& ownName, Naming naming) {
    static const std::regex fusionPart(R"(^(image|text)\.(gain|norm|match|value|out))");
    static const std::regex third(R"(^(?!bert)(?!.*fusion).*\.(query|key|value)\.)");
    std::string name;
    std::string rest = ownName;
    for (std::smatch parts;;) {
        if (std::regex_search(rest, parts, fusionPart)) {
            name += fusionName(parts, naming);
        } else if (const auto rule = std::ranges::find_if(
                       rules(), [&](const Rule& one) { return std::regex_search(rest, parts, one.own); });
                   rule != rules().end()) {
            name += parts.format(naming == Naming::Original || rule->huggingFace.empty() ? rule->original
                                                                                         : rule->huggingFace);
        } else {
            break;
        }
        rest = parts.suffix().str();
    }
    // Three names depend on what kind of attention they are in.
    if (ownName.find("imageValue.") != std::string::npos) {
        name += "value_proj.";
    } else if (rest.starts_with("out.")) {
        rest.replace(0, 3, ownName.find("imageAttention.") != std::string::npos ? "output_proj" : "out_proj");
    }
    name += rest;

    const bool original = naming == Naming::Original;
    Source source{{name}};
    if (name.starts_with("SWIN")) {
        source.names = {"model.backbone.conv_encoder.model" + name.substr(4)};
    } else if (name.starts_with("BERT")) {
        // BERT's own checkpoint keeps TensorFlow's names for the normalisations.
        const std::string usual = (original ? "bert" : "model.text_backbone") + name.substr(4);
        source.names = {usual, replaced(replaced(usual, "Norm.weight", "Norm.gamma"), "Norm.bias", "Norm.beta")};
    } else if (name.starts_with("BOX")) {
        // All layers share one box head, and a file may keep it under any one of its names.
        source.names.clear();
        for (const char* owner : {"", original ? "transformer.decoder." : "model.decoder."}) {
            for (int layer = 0; layer < 6; ++layer) {
                source.names.push_back(owner + ("bbox_embed." + std::to_string(layer)) + name.substr(3));
            }
        }
    }
    if (std::smatch role; original && std::regex_search(ownName, role, third)) {
        source.third = role[1] == "query" ? 0 : (role[1] == "key" ? 1 : 2);
    }
    return source;
}

} // namespace chainlook::model
