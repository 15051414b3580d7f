package docx

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"hash/crc32"
	"io"
	"strings"
	"sync"

	"github.com/klauspost/compress/flate"
	simd "github.com/segmentio/asm/utf8"

	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/mem"
)

// openArchive reads the zip directory of content, and checks the total size of its parts.
func openArchive(content string) (*zip.Reader, error) {
	switch {
	case content == "":
		return nil, diagnostic.New(diagnostic.BadFormat, "the file is empty, so it is not a .docx").
			WithHint("replace it with an empty document saved by Word or WPS")
	case !strings.HasPrefix(content, "PK"):
		return nil, diagnostic.New(diagnostic.BadFormat, "the file is not a zip archive, so it is not a .docx").
			WithHint("if it is text, name its format with %s", call.Input("input_format"))
	}
	archive, err := zip.NewReader(strings.NewReader(content), int64(len(content)))
	// No part is extracted to disk, so any part name is safe.
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, newCorruptFileError("its zip archive is truncated or corrupt (%v)", err)
	}
	archive.RegisterDecompressor(zip.Deflate, openDecompressor)
	// The declared sizes are reliable, because the zip reader fails on a part that exceeds its own.
	remaining := uint64(document.MaxSize)
	for _, part := range archive.File {
		if part.UncompressedSize64 > remaining {
			return nil, diagnostic.New(diagnostic.Limit, "the Word file is larger than %d MiB when unpacked", document.MaxSize>>20).
				WithHint("split it into a directory of smaller files")
		}
		remaining -= part.UncompressedSize64
	}
	return archive, nil
}

// readPart returns the decompressed content of an XML part.
func readPart(part *zip.File) (string, error) { return readPartWithSuffix(part, "") }

// readPartWithSuffix returns the content of part followed by suffix, without copying the content.
func readPartWithSuffix(part *zip.File, suffix string) (string, error) {
	const encryptedFlag = 1
	if part.Flags&encryptedFlag != 0 {
		return "", diagnostic.New(diagnostic.BadFormat, "the Word file's zip archive is encrypted with a password").WithHint("save the file without a password")
	}
	data := make([]byte, part.UncompressedSize64, part.UncompressedSize64+uint64(len(suffix)))
	reader, err := part.Open()
	if err == nil {
		defer reader.Close()
		_, err = io.ReadFull(reader, data)
	}
	if err == nil {
		_, err = io.Copy(io.Discard, reader) // the checksum is verified at EOF
	}
	if err != nil {
		return "", newCorruptFileError("%s cannot be unpacked (%v)", part.Name, err)
	}
	if !simd.Valid(data) {
		return "", diagnostic.New(diagnostic.BadFormat, "%s in the Word file is not UTF-8", part.Name).WithHint(saveAsDocxHint)
	}
	return mem.ViewAsString(append(data, suffix...)), nil
}

// writeArchive returns a zip archive of parts. A part that is a key of replacements gets that
// content, and any other is copied without recompression.
func writeArchive(parts []*zip.File, replacements map[*zip.File]string, comment string) (string, error) {
	var output bytes.Buffer
	writer := zip.NewWriter(&output)
	for _, part := range parts {
		var err error
		switch content, isReplaced := replacements[part]; {
		case isReplaced:
			header := part.FileHeader
			header.Method = zip.Deflate
			err = writeRawPart(writer, header, content, deflateText(content))
		case strings.HasSuffix(part.Name, "/"):
			// Some programs deflate an empty directory entry into two bytes, which Copy rejects.
			_, err = writer.CreateRaw(&zip.FileHeader{Name: part.Name, ModifiedDate: part.ModifiedDate, ModifiedTime: part.ModifiedTime, ExternalAttrs: part.ExternalAttrs}) //nolint:staticcheck // CreateRaw reads only these dates
		default:
			err = writer.Copy(part)
		}
		if err != nil {
			return "", newCorruptFileError("%s cannot be copied (%v)", part.Name, err)
		}
	}
	if err := cmp.Or(writer.SetComment(comment), writer.Close()); err != nil {
		return "", err
	}
	return mem.ViewAsString(output.Bytes()), nil
}

// writeRawPart adds a part with the given content. compressed is content encoded by header.Method.
func writeRawPart(writer *zip.Writer, header zip.FileHeader, content string, compressed []byte) error {
	const dataDescriptorFlag, zipVersion20 = 8, 20
	header.Flags &^= dataDescriptorFlag
	header.Extra, header.ReaderVersion = nil, zipVersion20
	header.CRC32 = crc32.ChecksumIEEE(mem.ViewAsBytes(content))
	header.UncompressedSize64, header.CompressedSize64 = uint64(len(content)), uint64(len(compressed))
	part, err := writer.CreateRaw(&header)
	if err == nil {
		_, err = part.Write(compressed)
	}
	return err
}

// deflateText compresses text at the fastest level, which on repetitive XML matches Word's ratio.
func deflateText(text string) []byte {
	const typicalRatio = 5
	compressed := bytes.NewBuffer(make([]byte, 0, len(text)/typicalRatio))
	compressor := compressorPool.Get().(*flate.Writer)
	defer compressorPool.Put(compressor)
	compressor.Reset(compressed)
	// Writes to a bytes.Buffer cannot fail.
	_, _ = compressor.Write(mem.ViewAsBytes(text))
	_ = compressor.Close()
	return compressed.Bytes()
}

// compressorPool reuses compressors, whose tables are larger than a typical episode's main part.
var compressorPool = sync.Pool{New: func() any {
	compressor, _ := flate.NewWriter(nil, flate.BestSpeed) // the level is valid
	return compressor
}}

// decompressorPool reuses decompressors, which take longer to allocate than a small part takes to read.
var decompressorPool = sync.Pool{New: func() any { return flate.NewReader(nil) }}

// pooledDecompressor returns to decompressorPool when it is closed, which must happen only once.
type pooledDecompressor struct{ io.ReadCloser }

func openDecompressor(compressed io.Reader) io.ReadCloser {
	decompressor := decompressorPool.Get().(io.ReadCloser)
	_ = decompressor.(flate.Resetter).Reset(compressed, nil) // never fails
	return pooledDecompressor{decompressor}
}

func (d pooledDecompressor) Close() error {
	defer decompressorPool.Put(d.ReadCloser)
	return d.ReadCloser.Close()
}
