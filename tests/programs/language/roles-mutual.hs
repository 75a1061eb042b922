-- There are billions of paths through these types, so their roles must be found without following each.
import Data.Coerce

newtype Age = Age Int deriving Show

data A a = A a | As (A a) (B a) (C a) (D a) (E a) (F a) (G a) (H a) (I a) (J a) (K a) (L a) (M a) (N a)
data B a = B a | Bs (A a) (B a) (C a) (D a) (E a) (F a) (G a) (H a) (I a) (J a) (K a) (L a) (M a) (N a)
data C a = C a | Cs (A a) (B a) (C a) (D a) (E a) (F a) (G a) (H a) (I a) (J a) (K a) (L a) (M a) (N a)
data D a = D a | Ds (A a) (B a) (C a) (D a) (E a) (F a) (G a) (H a) (I a) (J a) (K a) (L a) (M a) (N a)
data E a = E a | Es (A a) (B a) (C a) (D a) (E a) (F a) (G a) (H a) (I a) (J a) (K a) (L a) (M a) (N a)
data F a = F a | Fs (A a) (B a) (C a) (D a) (E a) (F a) (G a) (H a) (I a) (J a) (K a) (L a) (M a) (N a)
data G a = G a | Gs (A a) (B a) (C a) (D a) (E a) (F a) (G a) (H a) (I a) (J a) (K a) (L a) (M a) (N a)
data H a = H a | Hs (A a) (B a) (C a) (D a) (E a) (F a) (G a) (H a) (I a) (J a) (K a) (L a) (M a) (N a)
data I a = I a | Is (A a) (B a) (C a) (D a) (E a) (F a) (G a) (H a) (I a) (J a) (K a) (L a) (M a) (N a)
data J a = J a | Js (A a) (B a) (C a) (D a) (E a) (F a) (G a) (H a) (I a) (J a) (K a) (L a) (M a) (N a)
data K a = K a | Ks (A a) (B a) (C a) (D a) (E a) (F a) (G a) (H a) (I a) (J a) (K a) (L a) (M a) (N a)
data L a = L a | Ls (A a) (B a) (C a) (D a) (E a) (F a) (G a) (H a) (I a) (J a) (K a) (L a) (M a) (N a)
data M a = M a | Ms (A a) (B a) (C a) (D a) (E a) (F a) (G a) (H a) (I a) (J a) (K a) (L a) (M a) (N a)
data N a = N a | Ns (A a) (B a) (C a) (D a) (E a) (F a) (G a) (H a) (I a) (J a) (K a) (L a) (M a) (N a)

main :: IO ()
main = case coerce (A (1 :: Int)) :: A Age of
  A age -> print age
  _ -> return ()
