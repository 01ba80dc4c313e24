#coding:l1
import zlib
exec(zlib.decompress(bytes("K·ÍIÌMJIT¨°Ò­àJƒñu’¬uÓ5’4","l1"),-9))