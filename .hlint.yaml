# GHC2021 is idler's default. These take syntax away from it, so hlint must not assume them.
- arguments: [-XNoTemplateHaskell, -XNoQuasiQuotes, -XNoStaticPointers, -XNoArrows, -XNoTransformListComp]

# The library defines the functions that hlint's rewrites recommend, or lies below them in the import order.
- ignore: {name: Use camelCase, within: [GHC.**, Foreign.**, System.**]}
