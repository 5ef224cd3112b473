"""Between a torch network and a stored model, which also holds it in CTranslate2's format."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
from ctranslate2.specs import TransformerSpec
from safetensors.torch import load, save

from signloom.shared.transformer.network import Attention, Layer, Network
from signloom.shared.transformer.stored import StoredModel
from signloom.shared.transformer.vocabulary import Vocabulary


def export(network: Network, vocabulary: Vocabulary) -> StoredModel:
    with TemporaryDirectory() as folder:
        _specification(network, vocabulary).save(folder)
        runtime = {path.name: path.read_bytes() for path in Path(folder).iterdir()}
    weights = save({name: tensor.cpu() for name, tensor in network.state_dict().items()})
    return StoredModel(network.recipe, vocabulary.model, weights, runtime, notes={})


def restore(model: StoredModel) -> tuple[Network, Vocabulary]:
    """Load a stored model into torch, for fine-tuning or for sources that are not text."""
    vocabulary = Vocabulary(model.vocabulary)
    network = Network(model.recipe, len(vocabulary))
    network.load_state_dict(load(model.weights))
    return network.eval(), vocabulary


def _specification(network: Network, vocabulary: Vocabulary) -> Any:
    recipe = network.recipe
    spec = TransformerSpec.from_config((recipe.encoder_layers, recipe.decoder_layers), recipe.heads)
    for tied in (spec.encoder.embeddings[0], spec.decoder.embeddings, spec.decoder.projection):
        tied.weight = _array(network.embedding.weight)
    for stack, layers, norm in (
        (spec.encoder, network.encoder, network.encoder_norm),
        (spec.decoder, network.decoder, network.decoder_norm),
    ):
        stack.position_encodings.encodings = _array(network.positions)
        _norm(stack.layer_norm, norm)
        for layer_spec, layer in zip(stack.layer, layers, strict=True):
            assert isinstance(layer, Layer)
            _layer(layer_spec, layer)
    spec.register_source_vocabulary(vocabulary.pieces)
    spec.register_target_vocabulary(vocabulary.pieces)
    spec.config.layer_norm_epsilon = network.encoder_norm.eps
    spec.validate()
    spec.optimize()
    return spec


def _layer(spec: Any, layer: Layer) -> None:
    own = layer.attention
    _attention(spec.self_attention, own, [own.query, own.key, own.value])
    if other := layer.memory_attention:
        _attention(spec.attention, other, [other.query], [other.key, other.value])
    _norm(spec.ffn.layer_norm, layer.feed_forward.norm)
    spec.ffn.linear_0.weight = _array(layer.feed_forward.expand.weight)
    spec.ffn.linear_1.weight = _array(layer.feed_forward.output.weight)


def _attention(spec: Any, attention: Attention, *fused: list[torch.nn.Linear]) -> None:
    _norm(spec.layer_norm, attention.norm)
    for linear, parts in zip(spec.linear, [*fused, [attention.output]], strict=True):
        linear.weight = _array(torch.cat([part.weight for part in parts]))


def _norm(spec: Any, norm: torch.nn.LayerNorm) -> None:
    spec.gamma, spec.beta = _array(norm.weight), _array(norm.bias)


def _array(tensor: torch.Tensor) -> Any:
    return tensor.detach().cpu().numpy()
