-- A canonical path follows links that lead nowhere, and gets out of a ring of them.
import System.Directory
import System.FilePath

main = do
  createDirectory "folder"
  mapM_ (uncurry createFileLink) [("../second", "folder/first"), ("missing/", "second"), ("ring", "ring")]
  here <- canonicalizePath "."
  mapM (fmap (makeRelative here) . canonicalizePath) ["folder/first", "./folder/first/below/", "ring", "none/x"] >>= print
