-- | The gzip format.
module Codec.Compression.GZip (compress, decompress, compressWith, decompressWith, module Settings) where

import Codec.Compression.Zlib.Internal as Settings hiding
  (Format, compress, decompress, gzipFormat, rawFormat, zlibFormat)
import qualified Codec.Compression.Zlib.Internal as Deflate
import Data.ByteString.Lazy (ByteString)

compress, decompress :: ByteString -> ByteString
compress = compressWith defaultCompressParams
decompress = decompressWith defaultDecompressParams

compressWith :: CompressParams -> ByteString -> ByteString
compressWith = Deflate.compress Deflate.gzipFormat

decompressWith :: DecompressParams -> ByteString -> ByteString
decompressWith = Deflate.decompress Deflate.gzipFormat
