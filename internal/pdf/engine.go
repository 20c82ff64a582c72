package pdf

import (
	"bytes"
	"compress/gzip"
	"context"
	_ "embed"
	"fmt"
	"io"
	"runtime"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"
)

//go:embed pdfium.wasm.gz
var packedEngine []byte

// maxMemory is all that PDFium can address, the file included.
const maxMemory = 256 << 20

// Engine is PDFium, compiled from WebAssembly. It sees no file, no network and no memory but its own.
type Engine struct {
	runtime wazero.Runtime
	code    wazero.CompiledModule
}

// Start compiles PDFium. That takes seconds, so the result is kept in cacheFolder if it can be.
func Start(cacheFolder string) (*Engine, error) {
	unpacking, err := gzip.NewReader(bytes.NewReader(packedEngine))
	if err != nil {
		return nil, err
	}
	wasm, err := io.ReadAll(unpacking)
	if err != nil {
		return nil, err
	}
	const wasmPage = 64 << 10
	config := wazero.NewRuntimeConfig().WithMemoryLimitPages(maxMemory / wasmPage).WithDebugInfoEnabled(false).
		WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling)
	if cache, err := wazero.NewCompilationCacheWithDir(cacheFolder); err == nil {
		if engine, err := compile(wasm, config.WithCompilationCache(cache)); err == nil {
			return engine, nil
		}
	}
	return compile(wasm, config)
}

func compile(wasm []byte, config wazero.RuntimeConfig) (*Engine, error) {
	ctx := experimental.WithCompilationWorkers(context.Background(), min(runtime.NumCPU(), 4))
	host := wazero.NewRuntimeWithConfig(ctx, config)
	code, err := host.CompileModule(ctx, wasm)
	if err != nil {
		return nil, err
	}
	if _, err := wasi_snapshot_preview1.Instantiate(ctx, host); err != nil {
		return nil, err
	}
	// The build imports callbacks for forms, saving and streamed files, none of which reading uses.
	callbacks := host.NewHostModuleBuilder("env")
	for _, imported := range code.ImportedFunctions() {
		if module, name, _ := imported.Import(); module == "env" {
			ignore := api.GoFunc(func(_ context.Context, stack []uint64) { clear(stack) })
			callbacks.NewFunctionBuilder().WithGoFunction(ignore, imported.ParamTypes(), imported.ResultTypes()).Export(name)
		}
	}
	_, err = callbacks.Instantiate(ctx)
	return &Engine{host, code}, err
}

// instance is PDFium with a memory of its own.
type instance struct {
	module    api.Module
	functions map[string]api.Function
	stack     [8]uint64
	// failure is that of the first call that crashed. All later calls give 0.
	failure error
	// out is the address of room for the results of one call.
	out uint64
}

// fixedMemory has all its capacity from the start, of which only what PDFium touches is resident.
// The library's own grows by copying, which takes three times the limit.
type fixedMemory []byte

func (m fixedMemory) Reallocate(size uint64) []byte { return m[:size] }

func (fixedMemory) Free() {}

func (e *Engine) instantiate() (*instance, error) {
	ctx := experimental.WithMemoryAllocator(context.Background(), experimental.MemoryAllocatorFunc(func(_, limit uint64) experimental.LinearMemory {
		return make(fixedMemory, 0, limit)
	}))
	module, err := e.runtime.InstantiateModule(ctx, e.code, wazero.NewModuleConfig().WithName("").WithStartFunctions("_initialize"))
	if err != nil {
		return nil, err
	}
	in := &instance{module: module, functions: map[string]api.Function{}}
	in.call("FPDF_InitLibrary")
	in.out = in.handle("malloc", 64)
	return in, in.failure
}

func (in *instance) call(name string, args ...uint64) uint64 {
	if in.failure != nil {
		return 0
	}
	function := in.functions[name]
	if function == nil {
		if function = in.module.ExportedFunction(name); function == nil {
			in.failure = fmt.Errorf("PDFium has no function %s", name)
			return 0
		}
		in.functions[name] = function
	}
	copy(in.stack[:], args)
	if in.failure = function.CallWithStack(context.Background(), in.stack[:]); in.failure != nil {
		return 0
	}
	return in.stack[0]
}

// handle calls a function that returns an address.
func (in *instance) handle(name string, args ...uint64) uint64 {
	return uint64(api.DecodeU32(in.call(name, args...)))
}

// number calls a function that returns an int.
func (in *instance) number(name string, args ...uint64) int {
	return int(api.DecodeI32(in.call(name, args...)))
}

// floats gives the first four floats in out.
func (in *instance) floats() (values [4]float64) {
	for i := range values {
		value, _ := in.module.Memory().ReadFloat32Le(uint32(in.out) + 4*uint32(i))
		values[i] = float64(value)
	}
	return values
}

// double gives the double at an offset in out.
func (in *instance) double(offset uint32) float64 {
	value, _ := in.module.Memory().ReadFloat64Le(uint32(in.out) + offset)
	return value
}
