-- | Deflate with no header or checksum.
module Codec.Compression.Zlib.Raw (compress, decompress, compressWith, decompressWith, module Settings) where

import Codec.Compression.Zlib.Internal as Settings hiding
  (Format, compress, decompress, gzipFormat, rawFormat, zlibFormat)
import qualified Codec.Compression.Zlib.Internal as Deflate
import Data.ByteString.Lazy (ByteString)

compress, decompress :: ByteString -> ByteString
compress = compressWith defaultCompressParams
decompress = decompressWith defaultDecompressParams

compressWith :: CompressParams -> ByteString -> ByteString
compressWith = Deflate.compress Deflate.rawFormat

decompressWith :: DecompressParams -> ByteString -> ByteString
decompressWith = Deflate.decompress Deflate.rawFormat
